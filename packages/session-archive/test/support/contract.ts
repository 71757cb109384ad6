import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchDir } from "@baton/test-support";
import fc from "fast-check";
import { build } from "tsup";
import { describe, expect, it } from "vitest";
import { openArchive } from "../../src/index.ts";
import { CLEAR_NAMES } from "../../src/names.ts";
import { encryptionContract } from "./encryption.ts";
import { filesIn, sessionsIn } from "./files.ts";
import { accessTo, opened } from "./opened.ts";
import { bytesOf, key, lines, noise, PASSPHRASE, session, textOf } from "./sessions.ts";

const KILLS = Number(process.env.BATON_TEST_KILLS ?? 3);

let built: Promise<string> | undefined;

async function startWriter(location, options, ...args) {
  // Under node_modules, where it finds the package's dependencies.
  const outDir = join(import.meta.dirname, `../../node_modules/.cache/writer-${process.env.VITEST_POOL_ID}`);
  const entry = [join(import.meta.dirname, "writer.ts")];
  built ??= build({
    entry,
    outDir,
    format: "esm",
    config: false,
    silent: true,
    noExternal: [/^@baton\//],
    outExtension: () => ({ js: ".mjs" }),
  });
  await built;
  const child = spawn(process.execPath, [join(outDir, "writer.mjs"), location, JSON.stringify(options), ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  child.stdout.on("data", (text) => {
    output += text;
  });
  return { child, started: once(child.stdout, "data"), done: once(child, "close").then(() => output.includes("done")) };
}

/** What every back end must do. `newLocation` gives a place with no archive yet, and `rawTextOf` all that lies in one. */
export function archiveContract(newLocation, rawTextOf) {
  describe("in the clear", () => formatContract(newLocation, false));
  describe("encrypted", () => {
    formatContract(newLocation, true);
    encryptionContract(newLocation, rawTextOf);
  });
  killContract(newLocation, rawTextOf);
}

function formatContract(newLocation, encrypt) {
  const fresh = async () => opened(await newLocation(), encrypt);

  it("is not created by reading", async () => {
    const location = await newLocation();
    await expect(openArchive(location)).rejects.toMatchObject({ code: "no-archive" });
    await expect(openArchive(location)).rejects.toMatchObject({ code: "no-archive" });
  });

  it("gives back any bytes under any id, and lists without reading a piece", async () => {
    const { archive, blobs } = await fresh();
    const id = "../\0'; ☃";
    const files = {
      "a/main.jsonl": `\uFEFF${lines(1, 3).replaceAll("\n", "\r\n")}{"no":"final newline"}`,
      "a/empty": "",
      "a/image.png": Buffer.from(noise(2, 6_000_000), "base64url"),
    };
    const summary = { title: "Nul \0 and \ud800" };
    await archive.backUp([session(id, files, { modified: 5000, summary })], { machine: "laptop", home: "/home/me" });
    const [state] = await archive.sessions();
    for (const file of state.files) {
      expect((await bytesOf(archive, state, file)).equals(Buffer.from(files[file.name]))).toBe(true);
    }
    await blobs.remove("pieces", await blobs.list("pieces"));
    expect(await archive.sessions()).toMatchObject([
      {
        id,
        machine: "laptop",
        home: "/home/me",
        summary,
        files: Object.keys(files).map((name) => ({ name, modified: 5000 })),
      },
    ]);
  });

  it("reads and adds nothing when nothing is new", async () => {
    const { archive } = await fresh();
    const same = session("a", lines(1, 10));
    await archive.backUp([same]);
    same.summarize = same.files[0].read = () => expect.unreachable();
    expect(await archive.backUp([same])).toEqual({
      stored: 0,
      unchanged: 1,
      forgotten: 0,
      addedBytes: 0,
      problems: [],
    });
  });

  it("stores once what an append, a rewrite or a fork repeats, and keeps every state", async () => {
    const { archive } = await fresh();
    const added = async (...sessions) => (await archive.backUp(sessions)).addedBytes;
    const [first, grown] = [lines(1, 400), lines(1, 410)];
    const rewritten = `{"title":"new"}\n${grown}`;
    const whole = await added(session("a", first), session("twin", `{"fork":1}\n${first}`));
    expect(whole).toBeLessThan(first.length * 0.8);
    expect(await added(session("a", grown))).toBeLessThan(whole / 20);
    expect(await added(session("a", rewritten))).toBeLessThan(whole / 50);
    const early = lines(1, 100) + lines(2, 400);
    expect(await added(session("early", early))).toBeLessThan(whole * 1.05);
    const restamped = lines(1, 410, { session: "another id on each line" });
    expect(await added(session("restamped", restamped))).toBeLessThan(whole / 20);

    const states = await archive.states(key("a"));
    const texts = await Promise.all(states.map(async (state) => String(await bytesOf(archive, state))));
    expect(texts).toEqual([first, grown, rewritten]);
    expect(await Promise.all(["a", "early", "restamped"].map((id) => textOf(archive, id)))).toEqual([
      rewritten,
      early,
      restamped,
    ]);
  });

  it("takes the machine that got furthest as current, and keeps the other's line of work", async () => {
    const { archive } = await fresh();
    const from = (machine, text, day) =>
      archive.backUp([session("a", text, { summary: { modified: `2026-01-0${day}` } })], { machine });
    await from("desk", lines(1, 20), 2);
    await from("laptop", lines(1, 10), 1);
    expect(await textOf(archive, "a")).toBe(lines(1, 20));
    await from("laptop", lines(1, 10) + lines(2, 1), 3);
    expect(await from("desk", lines(1, 20), 2)).toMatchObject({ stored: 0 });
    expect(await textOf(archive, "a")).toBe(lines(1, 10) + lines(2, 1));
    expect(String(await bytesOf(archive, (await archive.states(key("a")))[0]))).toBe(lines(1, 20));
  });

  it("loses to a damaged piece only the sessions that use it, names them, and mends them from the originals", async () => {
    const { archive, location, spoil } = await fresh();
    const sessions = [session("a", lines(1, 50)), session("fork", lines(1, 60)), session("b", lines(2, 50))];
    await archive.backUp(sessions);
    expect(await archive.verify()).toEqual({ sessions: 3, states: 3, damaged: [] });
    const blob = await spoil("pieces", "a");
    const { damaged } = await archive.verify();
    expect(damaged.sort((x, y) => x.id.localeCompare(y.id))).toMatchObject(
      ["a", "fork"].map((id) => ({ id, current: true, files: [`${id}.jsonl`], blobs: [blob] })),
    );
    await expect(textOf(archive, "fork")).rejects.toMatchObject({ code: "damaged", message: `${blob} is damaged` });
    expect(await textOf(archive, "b")).toBe(lines(2, 50));

    await archive.backUp([session("a", lines(1, 55)), ...sessions.slice(1)]);
    expect((await archive.verify()).damaged).toEqual([]);
    expect(await textOf((await opened(location)).archive, "fork")).toBe(lines(1, 60));
  });

  it("stores again what is missing, without being told", async () => {
    const { archive, blobs, namesOf } = await fresh();
    await archive.backUp([session("a", lines(1, 5))]);
    await blobs.remove("pieces", await namesOf("pieces", "a"));
    expect((await archive.backUp([session("a", lines(1, 5))])).addedBytes).toBeGreaterThan(1500);
    expect((await archive.verify()).damaged).toEqual([]);
  });

  it("names the session of a damaged state, and falls back to the state before", async () => {
    const { archive, blobs, spoil } = await fresh();
    await archive.backUp([session("a", lines(1, 5)), session("b", lines(2, 5))]);
    await archive.backUp([session("b", lines(2, 6))]);
    const blob = await spoil("states", "a");
    await blobs.put("states", [{ name: (await archive.states(key("b")))[1].name, bytes: Buffer.from("cut") }]);
    const { damaged } = await archive.verify();
    expect(damaged).toHaveLength(2);
    expect(damaged).toContainEqual(expect.objectContaining({ id: "a", current: true, blobs: [blob] }));
    expect(await textOf(archive, "b")).toBe(lines(2, 5));
  });

  it("forgets a session for good, and keeps its forks whole", async () => {
    const { archive, location, everything } = await fresh();
    const secret = noise("secret", 40);
    const parent = session("parent", `${lines(1, 50)}{"key":"${secret}"}\n`, { summary: { title: secret } });
    const forks = { one: lines(1, 50) + lines(2, 50), two: lines(1, 50) + lines(2, 50) + lines(3, 5) };
    await archive.backUp([parent, session("one", lines(1, 50)), session("two", forks.two)]);
    await archive.backUp([session("one", forks.one)]);
    expect((await everything()).join()).toContain(secret);

    expect(await archive.forget(key("parent"))).toBe(1);
    expect(await archive.backUp([parent])).toMatchObject({ stored: 0, forgotten: 1 });
    expect((await everything()).join()).not.toMatch(new RegExp(`${secret}|parent`));
    expect(await archive.verify()).toEqual({ sessions: 2, states: 3, damaged: [] });
    await archive.forget(key("two"));
    expect(await textOf((await opened(location)).archive, "one")).toBe(forks.one);
    await archive.forget(key("one"));
    expect(await everything()).toEqual([]);

    await archive.backUp([parent], { includeForgotten: true });
    expect(await archive.backUp([parent])).toMatchObject({ unchanged: 1 });
  });

  it("rewrites every state of a session, keeps no old byte, and goes on after an interruption", async () => {
    const { archive, everything } = await fresh();
    const secret = noise("secret", 40);
    const versions = [1, 2].map((count) => `${lines(1, 50)}{"key":"${secret}"}\n${lines(2, count)}`);
    const fork = lines(1, 50) + lines(3, 5);
    for (const text of versions)
      await archive.backUp([session("parent", text, { summary: { title: secret } }), session("fork", fork)]);
    const clean = (text) => String(text).replace(secret, "gone");
    const scrubbing = (failsAt?) => async (state) => {
      const bytes = await bytesOf(archive, state);
      if (!bytes.includes(secret)) return undefined;
      function* read() {
        if (String(bytes) === failsAt) throw new Error("cut off");
        yield Buffer.from(clean(bytes));
      }
      return { summary: { title: "gone" }, files: new Map([[state.files[0], read]]) };
    };
    await expect(archive.rewrite(scrubbing(versions[1]))).rejects.toThrow("cut off");
    expect(await textOf(archive, "parent")).toBe(versions[1]);

    expect([await archive.rewrite(scrubbing()), await archive.rewrite(scrubbing())]).toEqual([2, 0]);
    expect((await everything()).join()).not.toContain(secret);
    const texts = (await archive.states(key("parent"))).map(async (state) => String(await bytesOf(archive, state)));
    expect([...(await Promise.all(texts)), await textOf(archive, "fork")]).toEqual([...versions.map(clean), fork]);
    expect(await archive.backUp([session("parent", clean(versions[1]) + lines(4, 1))])).toMatchObject({ problems: [] });
    expect(await archive.verify()).toEqual({ sessions: 2, states: 4, damaged: [] });
  });

  it("does not forget under a backup that builds on the session", async () => {
    const { archive, location } = await fresh();
    const other = (await opened(location)).archive;
    await archive.backUp([session("parent", lines(1, 50))]);
    let forgetting: Promise<number>;
    await archive.backUp(
      (async function* () {
        yield session("fork", lines(1, 60));
        forgetting = other.forget(key("parent"));
        await sleep(100);
      })(),
    );
    expect(await forgetting).toBe(1);
    expect(await textOf(other, "fork")).toBe(lines(1, 60));
  });

  const machines = encrypt ? 3 : 8;
  it(`takes ${machines} processes at once, which all begin by making the archive`, { timeout: 180_000 }, async () => {
    const location = await newLocation();
    const expected = { "shared.jsonl": lines(0, 100) };
    const writers = [];
    for (let machine = 1; machine <= machines; machine++) {
      const folder = scratchDir();
      const own = [1, 2, 3].map((n) => [`${machine}-${n}.jsonl`, lines(0, 100) + lines(`${machine} ${n}`, 100)]);
      for (const [name, text] of [...own, ["shared.jsonl", lines(0, 100)]]) writeFileSync(join(folder, name), text);
      Object.assign(expected, Object.fromEntries(own));
      writers.push([
        location,
        { create: true, encrypt, passphrase: PASSPHRASE },
        "backup",
        folder,
        `machine${machine % 4}`,
      ]);
    }
    const running = await Promise.all(writers.map((args) => startWriter(...args)));
    expect(await Promise.all(running.map(({ done }) => done))).toEqual(Array(machines).fill(true));
    const { archive } = await opened(location);
    expect(await archive.verify()).toMatchObject({ sessions: machines * 3 + 1, damaged: [] });
    for (const [id, text] of Object.entries(expected)) expect(await textOf(archive, id)).toBe(text);
  });
}

function killContract(newLocation, rawTextOf) {
  it(`loses no completed backup to ${KILLS} kills`, { timeout: 120_000 + KILLS * 10_000 }, async ({ annotate }) => {
    const moments = fc.sample(fc.noBias(fc.nat(99)), KILLS * 40);
    const kills = { backup: 0, encrypt: 0, forget: 0 };
    const isDone = () => kills.backup + kills.encrypt >= KILLS && kills.encrypt > 0;
    const spans = { backup: 100, encrypt: 100, forget: 100 };
    // A new archive every so often: kills then also meet its creation, and checking stays quick.
    for (let archives = 0; !isDone(); archives++) {
      const location = await newLocation();
      const access = accessTo(location, archives % 4 === 3);
      const folder = join(scratchDir(), "sessions");
      mkdirSync(folder);
      let completed = {};
      let states = 0;
      let encryption = "none";
      for (let round = 0; round < 8 && !isDone(); round++) {
        writeFileSync(join(folder, `${round}.jsonl`), lines("parent", 40));
        for (const name of filesIn(folder)) appendFileSync(join(folder, name), lines(`${name} ${round}`, 4));
        const doomed = round === 2 || round === 7 ? Object.keys(completed)[0] : undefined;
        const action = doomed ? "forget" : round > 2 && encryption !== "whole" ? "encrypt" : "backup";
        const { child, started, done } = await startWriter(location, access, action, doomed ?? folder);
        await started;
        await sleep((spans[action] * moments.pop()) / 100);
        child.kill("SIGKILL");
        // The moments spread over the whole run, however quick this machine is.
        spans[action] *= (await done) ? 0.7 : 1.1;
        if (!(await done)) kills[action]++;

        const archive = await openArchive(location, access);
        if (doomed) await archive.forget(key(doomed));
        for (const [id, text] of Object.entries(completed)) {
          if (id !== doomed) expect((await textOf(archive, id)).startsWith(text)).toBe(true);
        }
        const report = await archive.verify();
        expect(report.damaged).toEqual([]);
        if (action === "encrypt") expect(report.states).toBe(states);
        expect((await archive.backUp(sessionsIn(folder))).forgotten).toBe(Number(round >= 2) + Number(round >= 7));
        const ids = (await archive.sessions()).map(({ id }) => id).sort();
        expect(ids).toContain(`${round}.jsonl`);
        completed = Object.fromEntries(ids.map((id) => [id, readFileSync(join(folder, id), "utf8")]));
        ({ states } = await archive.verify());
        encryption = await archive.encryption();
        await archive.close();
      }
      const { archive, storage } = await opened(location);
      await archive.encrypt();
      expect(await archive.verify()).toMatchObject({ states, damaged: [] });
      expect(await rawTextOf(location)).not.toContain(CLEAR_NAMES.sessionTag(key("1.jsonl")));
      await Promise.all([archive.close(), storage.close()]);
    }
    await annotate(`Kills: ${JSON.stringify(kills)}`);
  });
}
