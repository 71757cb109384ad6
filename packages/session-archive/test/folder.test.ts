import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { repoRoot, scratchDir } from "@baton/test-support";
import { describe, expect, it, vi } from "vitest";
import { openArchive } from "../src/index.ts";
import { restoreFile } from "../src/restore-file.ts";
import { archiveContract } from "./support/contract.ts";
import { filesIn } from "./support/files.ts";
import { accessTo, opened } from "./support/opened.ts";
import { key, lines, PASSPHRASE, session, textOf } from "./support/sessions.ts";

/** Once `left` changes have been made, every further one fails as on a full disk. */
const disk = vi.hoisted(() => ({
  left: Number.POSITIVE_INFINITY,
  listings: 0,
  full: () => Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", errno: -28 }),
}));
vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  const failing = ["mkdir", "writeFile"].map((name) => [
    name,
    (...args) => (disk.left-- > 0 ? fs[name](...args) : Promise.reject(disk.full())),
  ]);
  return { ...fs, ...Object.fromEntries(failing) };
});
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const failing = ["open", "writeSync", "fsync", "renameSync"].map((name) => [
    name,
    (...args) => {
      if (args[1] === "r" || disk.left-- > 0) return fs[name](...args);
      if (name === "writeSync") fs.writeSync(args[0], args[1].subarray(0, 9));
      throw disk.full();
    },
  ]);
  const readdirSync = (...args) => {
    disk.listings++;
    return fs.readdirSync(...args);
  };
  return { ...fs, ...Object.fromEntries(failing), readdirSync };
});

const newLocation = () => join(scratchDir(), "archive");

const rawTextOf = (location) =>
  filesIn(location)
    .map((name) => `${name} ${readFileSync(join(location, name), "hex")}`)
    .join();

describe("the contract", () => archiveContract(newLocation, rawTextOf));

it.each([false, true])("is private, and never changes a file (encrypted: %s)", async (encrypt) => {
  const { archive, location } = await opened(newLocation(), encrypt);
  const stamps = () => filesIn(location).map((name) => [name, statSync(join(location, name)).ctimeMs]);
  await archive.backUp([session("a", lines(1, 5))]);
  const before = stamps();
  await archive.backUp([session("a", lines(1, 9)), session("b", lines(1, 9))]);
  await archive.backUp([session("a", lines(1, 9))], { machine: "other" });
  expect(stamps()).toEqual(expect.arrayContaining(before));
  for (const name of [".", ...readdirSync(location, { recursive: true })]) {
    expect(statSync(join(location, name)).mode & 0o077, name).toBe(0);
  }
});

it.each([
  ["backup", (archive) => archive.backUp([session("fork", lines(1, 30)), session("new", lines(2, 5))])],
  ["forget", (archive) => archive.forget(key("parent"))],
])("reports a disk that fills at any step of a %s, loses nothing, and works once there is room", async (_, act) => {
  let step = 0;
  for (; ; step++) {
    const { archive, location } = await opened(newLocation());
    await archive.backUp([session("parent", lines(1, 20)), session("fork", lines(1, 25))]);
    disk.left = step;
    const error = await act(archive).catch((error) => error);
    disk.left = Number.POSITIVE_INFINITY;
    if (!(error instanceof Error)) break;
    expect(error.message).toBe(`Cannot write to the archive at ${location}: no space left on device`);
    expect(readdirSync(join(location, "work"))).toEqual([]);
    expect((await textOf(archive, "fork")).startsWith(lines(1, 25))).toBe(true);
    expect((await archive.verify()).damaged).toEqual([]);
    await act(archive);
    expect(await archive.verify()).toMatchObject({ damaged: [] });
  }
  expect(step).toBeGreaterThan(10);
});

it("ignores what a sync program adds, and clears what an absent machine left", async () => {
  const { archive, location } = await opened(newLocation());
  await archive.backUp([session("a", lines(1, 5))]);
  for (const name of filesIn(location)) writeFileSync(join(location, `${name} (conflicted copy)`), "x");
  const lock = join(location, "work/exclusive-1-0@elsewhere");
  writeFileSync(lock, "");
  utimesSync(lock, 1, 1);
  await archive.backUp([session("a", lines(1, 6))]);
  expect(await archive.verify()).toEqual({ sessions: 1, states: 2, damaged: [] });
  expect(readdirSync(join(location, "work"))).toEqual([]);
});

it("refuses a newer format, and a file", async () => {
  const folder = scratchDir();
  writeFileSync(join(folder, "baton-archive.json"), '{"version":3}');
  await expect(openArchive(folder, { create: true })).rejects.toMatchObject({ code: "newer-version" });
  await expect(openArchive(join(folder, "baton-archive.json"), { create: true })).rejects.toThrow("is not a folder");
});

it("never makes its folder again, nor a clear archive where an encrypted one was, unless told to", async () => {
  const { archive, location } = await opened(newLocation(), true);
  const unplugged = (function* () {
    rmSync(location, { recursive: true });
    yield session("a", lines(1, 5));
  })();
  await expect(archive.backUp(unplugged)).rejects.toMatchObject({ code: "write-failed" });
  await expect(archive.backUp([])).rejects.toMatchObject({ code: "no-archive" });
  expect(existsSync(location)).toBe(false);

  const { keyFolder } = accessTo(location);
  const reopen = (options) => openArchive(location, { keyFolder, create: true, ...options });
  await expect(reopen()).rejects.toMatchObject({ code: "needs-new-passphrase" });
  await openArchive(location, { create: true });
  await expect(reopen({ encrypt: false })).rejects.toThrow("should be encrypted and is not");
  rmSync(location, { recursive: true });
  expect(await (await reopen({ encrypt: false })).encryption()).toBe("none");
});

it.each([
  ["is all that is left", (path) => rmSync(path)],
  ["is the sound one", (path) => writeFileSync(path, "torn")],
  ["repeats its blob", () => {}],
])("converts a sync program's conflict copy that %s", async (_, harm) => {
  const { archive, location } = await opened(newLocation());
  await archive.backUp([session("a", lines(1, 20))]);
  for (const name of filesIn(location).filter((one) => /^(pieces|states)/.test(one))) {
    const path = join(location, name);
    writeFileSync(`${path} (conflicted copy)`, readFileSync(path));
    writeFileSync(`${path}.sync-conflict-1`, "torn");
    harm(path);
  }
  await archive.encrypt();
  expect([await archive.encryption(), await textOf(archive, "a")]).toEqual(["whole", lines(1, 20)]);
});

it.each([false, true])("can be recovered by the example script (encrypted: %s)", async (encrypt) => {
  const { archive, location } = await opened(newLocation());
  const fork = lines(1, 20, { session: "other" });
  await archive.backUp([session("a", lines(1, 20))]);
  if (encrypt) await archive.encrypt();
  await archive.backUp([session("a", { "a.jsonl": lines(1, 25), "a/side": "x" }), session("b", fork)]);
  const out = scratchDir();
  execFileSync(process.execPath, [join(repoRoot, "examples/recover-archive.mjs"), location, out], {
    env: { BATON_ARCHIVE_PASSWORD: PASSPHRASE },
  });
  const texts = filesIn(out).map((name) => readFileSync(join(out, name), "utf8"));
  expect(texts.sort()).toEqual([lines(1, 20), lines(1, 25), "x", fork].sort());
});

describe("restore", () => {
  async function stored() {
    const { archive, spoil } = await opened(newLocation());
    await archive.backUp([session("a", { "in/a.jsonl": "{}\n" }, { modified: 5000 })]);
    const [state] = await archive.sessions();
    const outside = scratchDir();
    const folder = join(outside, "agent");
    const restore = (name?) => archive.restore(state, state.files[0], { folder, name });
    return { outside, folder, restore, spoil, path: join(folder, "in/a.jsonl") };
  }

  it("writes a private file with its old time, and never replaces one", async () => {
    const { restore, path } = await stored();
    expect(await restore()).toBe("restored");
    expect(statSync(path)).toMatchObject({ mtimeMs: 5000, mode: 0o100600, nlink: 1 });
    for (const [text, outcome] of Object.entries({
      "{}\n": "same",
      "{}\n{}\n": "grown",
      "[]\n": "differs",
      "": "differs",
    })) {
      writeFileSync(path, text);
      expect([await restore(), readFileSync(path, "utf8")]).toEqual([outcome, text]);
    }
  });

  it("keeps a file that appears while it writes", async () => {
    const folder = scratchDir();
    async function* racing() {
      writeFileSync(join(folder, "a"), "the agent's");
      yield Buffer.from("stored");
    }
    const file = { name: "a", size: 6, sha256: "0", modified: 0 };
    expect(await restoreFile(folder, file, racing(), true)).toBe("differs");
    expect([readdirSync(folder), readFileSync(join(folder, "a"), "utf8")]).toEqual([["a"], "the agent's"]);
  });

  it("lists a folder once, however many files go into it", async () => {
    const { restore } = await stored();
    disk.listings = 0;
    for (let at = 0; at < 20; at++) expect(await restore(`in/${at}.jsonl`)).toBe("restored");
    expect(disk.listings).toBe(1);
  });

  it("leaves no file when the bytes are damaged", async () => {
    const { restore, spoil, outside } = await stored();
    await spoil("pieces", "a");
    await expect(restore()).rejects.toMatchObject({ code: "damaged" });
    expect(filesIn(outside)).toEqual([]);
  });

  it("writes nothing outside the folder", async () => {
    const { restore, outside, folder } = await stored();
    mkdirSync(folder);
    symlinkSync(outside, join(folder, "out"));
    symlinkSync(join(outside, "absent"), join(folder, "dangling"));
    for (const name of ["../x", "a/../../x", join(outside, "x"), "", "a\0b", "out/x", "out/new/x", "dangling/x"]) {
      await expect(restore(name), name).rejects.toMatchObject({ code: "unsafe-name" });
    }
    expect(await restore("dangling")).toBe("differs");
    expect(readdirSync(outside)).toEqual(["agent"]);
  });
});
