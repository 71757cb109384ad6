import { readdirSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { BLOB_KINDS } from "../../src/backends/backend.ts";
import { openArchive } from "../../src/index.ts";
import { CLEAR_MARKER } from "../../src/marker.ts";
import { CLEAR_NAMES } from "../../src/names.ts";
import { accessTo, opened } from "./opened.ts";
import { bytesOf, key, lines, noise, PASSPHRASE, session, textOf } from "./sessions.ts";

/** Too random to compress, so format 1 has it as it is. */
const SECRET = Buffer.from(noise("secret", 4000), "base64url");
const SECRET_TEXT = SECRET.toString("hex").slice(2000, 2040);

/** Two machines, a fork, an earlier state, a forgotten session and a damaged one. */
async function fill({ archive, spoil }) {
  await archive.backUp([session("parent", lines(1, 50)), session("gone", lines(3, 5)), session("torn", lines(4, 5))]);
  const later = [session("parent", lines(1, 55)), session("fork", lines(1, 60)), session("raw", { raw: SECRET })];
  await archive.backUp(later, { machine: "laptop", home: "/home/me" });
  await archive.forget(key("gone"));
  await spoil("pieces", "torn");
  await archive.verify();
}

const GIVEAWAYS = [
  SECRET_TEXT,
  CLEAR_NAMES.machineTag("laptop", "/home/me"),
  ...["parent", "gone", "torn"].map((id) => CLEAR_NAMES.sessionTag(key(id))),
];

async function contents(archive) {
  const states = (await Promise.all(["parent", "fork", "raw"].map((id) => archive.states(key(id))))).flat();
  const all = [];
  for (const state of states) all.push({ ...state, name: undefined, text: String(await bytesOf(archive, state)) });
  return all;
}

/** `rawTextOf` gives every name, and every blob in hex. */
export function encryptionContract(newLocation, rawTextOf) {
  const giveawaysIn = async (location) => {
    const raw = await rawTextOf(location);
    return GIVEAWAYS.filter((text) => raw.includes(text));
  };

  it("shows nothing without the passphrase, also while it is being written", async () => {
    const place = await opened(await newLocation(), true);
    await fill(place);
    expect(await giveawaysIn(place.location)).toEqual([]);
    await place.archive.backUp(
      (async function* () {
        expect(await rawTextOf(place.location)).not.toContain(`@${hostname()}`);
        yield session("last", lines(5, 1));
      })(),
    );
  });

  it("asks a machine once, tells a wrong passphrase from a changed key, and refuses a swapped marker", async () => {
    const location = await newLocation();
    const refusal = (options) => openArchive(location, options).catch(({ code }) => code);
    expect(await refusal({ create: true, encrypt: true })).toBe("needs-new-passphrase");
    expect(await refusal({})).toBe("no-archive");
    const { archive, storage } = await opened(location, true);
    const keyFolder = join(scratchDir(), "keys");
    expect(await refusal({ keyFolder })).toBe("needs-passphrase");
    expect(await refusal({ keyFolder, passphrase: "wrong" })).toBe("wrong-passphrase");
    await (await openArchive(location, { keyFolder, passphrase: PASSPHRASE.normalize("NFD") })).close();
    await (await openArchive(location, { keyFolder, passphrase: () => expect.unreachable() })).close();
    expect(readdirSync(keyFolder).map((name) => statSync(join(keyFolder, name)).mode & 0o777)).toEqual([0o600]);

    const text = await storage.readMarker();
    await storage.replaceMarker({ version: 2, text: text.replace(/(?<="wrapped":")./, "-") });
    expect(await refusal({ passphrase: PASSPHRASE })).toBe("bad-marker");
    await storage.replaceMarker(CLEAR_MARKER);
    expect(await refusal({ create: true })).toBe("bad-marker");
    await expect(archive.backUp([session("a", lines(1, 1))])).rejects.toMatchObject({ code: "bad-marker" });
  });

  it("converts with every state and mark, works when interrupted, and leaves nothing in the clear", async () => {
    const place = await opened(await newLocation());
    const { archive: earlier, location } = place;
    await fill(place);
    expect(await giveawaysIn(location)).toEqual(GIVEAWAYS);
    const before = await contents(earlier);
    const { sessions, states } = await earlier.verify();

    for (const expected of [...BLOB_KINDS.map(() => "converting"), "whole"]) {
      const archive = await openArchive(location, accessTo(location, false));
      await archive.encrypt({ onProgress: () => expect.unreachable() }).catch(() => {});
      expect(await archive.encryption()).toBe(expected);
      expect(await contents(archive)).toEqual(before);
      expect(await archive.backUp([session("gone", lines(3, 5))])).toMatchObject({ forgotten: 1 });
      await archive.close();
    }
    const { archive } = await opened(location);
    expect(await archive.verify()).toMatchObject({ sessions, states, damaged: [{ id: "torn" }] });
    // This one was opened before the conversion.
    const { addedBytes } = await earlier.backUp([session("torn", lines(4, 5)), session("again", lines(1, 60))]);
    expect(addedBytes).toBeLessThan(5000);
    expect((await archive.verify()).damaged).toEqual([]);
    expect(await giveawaysIn(location)).toEqual([]);
  });

  it("reads no clear blob that turns up later, until it is told to encrypt", async () => {
    const { archive, storage } = await opened(await newLocation(), true);
    const other = await opened(await newLocation());
    await other.archive.backUp([session("late", lines(1, 5))]);
    for (const kind of ["pieces", "states"]) {
      const [name] = await other.blobs.list(kind);
      await storage.blobs().put(kind, [{ name, bytes: (await other.blobs.get(kind, [name]))[0] }]);
    }
    expect([await archive.encryption(), await archive.sessions()]).toEqual(["mixed", []]);
    await archive.encrypt();
    expect([await archive.encryption(), await textOf(archive, "late")]).toEqual(["whole", lines(1, 5)]);
  });
}
