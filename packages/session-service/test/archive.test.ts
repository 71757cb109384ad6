import {
  appendFileSync,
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
import { hostname } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { openArchive } from "@baton/session-archive";
import { assistant, jsonl, scratchDir, sessionText, user } from "@baton/test-support";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { codex, ompTitle } from "../../session-import/test/transcripts.ts";
import {
  archivedStates,
  backUpSessions,
  backupOf,
  deleteSession,
  findLastSession,
  findSessions,
  forgetSession,
  markSession,
  restoreSessions,
  searchSessions,
  sessionsNearDeletion,
  verifyArchive,
} from "../src/index.ts";
import { claudeTurns, scratchService } from "./scratch-service.ts";

const ALL = { all: true };
const STORES = [".claude", ".codex", ".omp", ".pi", ".xcsh/agent/sessions", ".xcsh/agent/blobs"];
const BLOB = "ab".repeat(32);
const thread = (n) => `01990000-0000-7000-8000-00000000000${n}`;
const rollout = (n) => `.codex/sessions/2026/03/01/rollout-2026-03-01T09-00-00-${thread(n)}.jsonl`;
const own = (id) => `.xcsh/agent/sessions/-project/2026-03-01T09-00-00-000Z_${id}`;

/** Sessions of five agents, with each kind of side file. */
function stocked() {
  const box = scratchService();
  const { cwd, write } = box;
  const image = { type: "image", mimeType: "image/png", data: `blob:sha256:${BLOB}` };
  const spawned = { subagent: { thread_spawn: { parent_thread_id: thread(1) } } };
  const spawn = [codex.call("c1", "spawn_agent", {}), codex.output("c1", JSON.stringify({ agent_id: thread(2) }))];
  const files = {
    ".claude/projects/p/c1.jsonl":
      claudeTurns("c1", cwd, ["Find the walrus", "Found"]) + jsonl([{ type: "progress", agentId: "x1" }]),
    ".claude/projects/p/c1/tool-results/out.txt": "long output",
    ".claude/projects/p/agent-x1.jsonl": claudeTurns("c1", cwd, ["Sibling subagent"]).replace(
      "{",
      '{"isSidechain":true,"agentId":"x1",',
    ),
    ".claude/projects/p/c1.orphaned-1.jsonl": claudeTurns("c1", cwd, ["Set aside"]),
    ".claude/projects/p/empty.jsonl": jsonl([{ type: "summary", summary: "No messages", leafUuid: "u" }]),
    [rollout(1)]: jsonl([
      codex.meta({ id: thread(1), cwd }),
      ...codex.prompt("Count the herons"),
      ...spawn,
      ...codex.reply("Nine"),
    ]),
    [rollout(2)]: jsonl([
      codex.meta({ id: thread(2), cwd, source: spawned }),
      ...codex.prompt("Help"),
      ...codex.reply("ZEBRA"),
    ]),
    ".omp/agent/sessions/b/o1.jsonl": jsonl([ompTitle("Omp")]) + sessionText([user("Hello")], { id: "o1", cwd }),
    ".pi/agent/sessions/b/p1.jsonl": sessionText([user("Pi prompt"), assistant("Yes")], { id: "p1", cwd }),
    [`${own("b1")}.jsonl`]: sessionText([user([{ type: "text", text: "Own narwhal" }, image]), assistant("Ok")], {
      id: "b1",
      cwd,
    }),
    [`${own("b1")}/shell.log`]: "artifact",
    [`.xcsh/agent/blobs/${BLOB}`]: "PNG bytes",
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  write(".claude/settings.json", "{}");
  write(".codex/auth.json", "{}");
  const wipe = () => {
    for (const store of STORES) rmSync(join(box.home, store), { recursive: true, force: true });
  };
  return { ...box, files, wipe, archive: join(box.service.ownDir, "archive") };
}

const filesUnder = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile())
    : [];
const storesOf = (home) =>
  Object.fromEntries(
    STORES.flatMap((store) =>
      filesUnder(join(home, store)).map((name) => [`${store}/${name}`, readFileSync(join(home, store, name), "utf8")]),
    ),
  );
const rowsOf = async (service) => (await findSessions(service, ALL)).rows;
const described = (rows) =>
  rows
    .map(({ id, source, title, modified, cwd, messageCount }) => ({ id, source, title, modified, cwd, messageCount }))
    .sort((a, b) => a.id.localeCompare(b.id));
const found = async (service, words) => (await searchSessions(service, words, ALL)).rows.map(({ id }) => id);

it("restores every agent's files byte for byte into another home, and nothing else of theirs", async () => {
  const { service, files, archive, wipe } = stocked();
  expect(await backUpSessions(service)).toMatchObject({ archive, stored: 8, problems: [] });
  expect(await backUpSessions(service)).toMatchObject({ stored: 0, unchanged: 8, addedBytes: 0 });
  expect(await verifyArchive(service)).toMatchObject({ sessions: 8, damaged: [] });
  wipe();
  const other = scratchService();
  await restoreSessions(other.service, ALL, { archive });
  expect(storesOf(other.home)).toEqual(files);

  const one = scratchService();
  await restoreSessions(one.service, thread(1).slice(0, 6), { archive });
  expect(Object.keys(storesOf(one.home)).sort()).toEqual([rollout(1), rollout(2)]);
  await expect(restoreSessions(one.service, "nope", { archive })).rejects.toMatchObject({ code: "not-archived" });
});

it("lists, searches, opens and resumes a session whose original is gone, as it was", async () => {
  const temporary = scratchDir();
  const { service, wipe, text, resume } = stocked();
  vi.stubEnv("TMPDIR", temporary);
  onTestFinished(() => vi.unstubAllEnvs());
  const texts = () => Promise.all(["c1", thread(1), "b1", "p1", "o1"].map((id) => text(id)));
  const before = { rows: described(await rowsOf(service)), texts: await texts() };
  expect(await backupOf(service, { agent: "claude-code", id: "c1" })).toBeUndefined();
  await backUpSessions(service);
  expect((await rowsOf(service)).filter((row) => row.archived)).toEqual([]);
  expect(await backupOf(service, { agent: "claude-code", id: "c1" })).toMatchObject({ machine: hostname() });

  wipe();
  const rows = await rowsOf(service);
  expect(described(rows)).toEqual(before.rows);
  expect(await texts()).toEqual(before.texts);
  expect(await text("b1", "jsonl")).toContain(Buffer.from("PNG bytes").toString("base64"));
  expect([await found(service, "walrus"), await found(service, "ZEBRA")]).toEqual([["c1"], [thread(1)]]);
  expect(await text(rows.find(({ id }) => id === "c1").path)).toContain("Find the walrus");
  expect(storesOf(service.home)).toEqual({});

  for (const [id, prompt] of Object.entries({ c1: "walrus", b1: "narwhal" })) {
    const resumed = await resume(id, "Go on");
    expect([resumed.header.id, resumed.text]).toEqual([id, expect.stringMatching(`${prompt}.*Go on`)]);
    expect(await text(id)).toMatch(new RegExp(`${prompt}.*Go on`, "s"));
  }
  expect(await rowsOf(service)).toHaveLength(rows.length);
  expect(readdirSync(temporary)).toEqual([]);
});

it("narrows a backup to a session with its subagents, its history and its marks, or by the filters of a list", async () => {
  const { service, write, cwd } = stocked();
  const history_base = { thread_id: thread(1), end_ordinal_exclusive: 2 };
  write(
    rollout(3),
    jsonl([codex.meta({ id: thread(3), cwd, forked_from_id: thread(1), history_base }), ...codex.prompt("On")]),
  );
  await markSession(service, thread(1), { starred: true });
  await markSession(service, "p1", { hidden: true });
  const storedBy = async (scope) => {
    const archive = scratchDir();
    await backUpSessions(service, { archive, encrypt: false, ...scope });
    return (await (await openArchive(archive)).sessions()).map(({ id }) => id).sort();
  };
  const codexThreads = [thread(1), thread(2), `codex/${thread(1)}`];
  expect(await storedBy({ ref: thread(1) })).toEqual(codexThreads);
  expect(await storedBy({ ref: thread(3) })).toEqual([1, 2, 3].map(thread));
  expect(await storedBy({ starred: true })).toEqual(codexThreads);
  expect(await storedBy({ source: "pi" })).toEqual(["p1", "pi/p1"]);
  expect(await storedBy({ all: true })).toHaveLength(11);
  await expect(storedBy({ ref: "p1", since: "1d" })).rejects.toMatchObject({ code: "bad-options" });
});

it("shows each machine the other's sessions, and the newer form of one that both have", async () => {
  const archive = scratchDir();
  const [desk, laptop] = [scratchService(), scratchService()];
  desk.write(".claude/projects/p/both.jsonl", claudeTurns("both", "/srv/app", ["First", "Reply", "Later on the desk"]));
  laptop.write(".claude/projects/p/both.jsonl", claudeTurns("both", "/srv/app", ["First", "Reply"]));
  laptop.claude("mine", ["From the laptop"]);
  await backUpSessions(desk.service, { archive, encrypt: false });
  await backUpSessions(laptop.service, { archive });
  for (const { service, text } of [desk, laptop]) {
    expect((await rowsOf(service)).map(({ id }) => id)).toEqual(["both", "mine"]);
    expect(await text("both")).toContain("Later on the desk");
    expect(await text("mine")).toContain("From the laptop");
  }
});

it("stores a session that is no file, and does not ask for its bytes again until it changes", async () => {
  const session = { locator: "db#1", stamp: "1", size: 1, modified: new Date(0) };
  const read = vi.fn((name) => [Buffer.from(name + session.stamp)]);
  const rawFiles = () => ["main", "child"].map((name) => ({ name, read: () => read(name) }));
  const open = () => Promise.reject(new Error("Unreadable"));
  const discover = () => ({ sessions: [session], problems: [] });
  const { service } = scratchService({ adapters: [{ name: "db", version: 1, discover, open, rawFiles }] });
  await backUpSessions(service);
  expect([(await backUpSessions(service)).stored, read.mock.calls.length]).toEqual([0, 2]);
  session.stamp = "2";
  await backUpSessions(service);
  expect(await restoreSessions(service, ALL)).toMatchObject([{ files: [{ path: "db#1", outcome: "same" }] }]);
  const [{ files }] = await restoreSessions(service, ALL, { into: scratchDir() });
  expect(files.map(({ path }) => readFileSync(path, "utf8"))).toEqual(["main2", "child2"]);
});

describe("restore", () => {
  it("gives the good state of a damaged original, replaces nothing, and reaches earlier states", async () => {
    const { service, claude } = scratchService();
    const path = claude("c1", ["Old words"]);
    await backUpSessions(service);
    const good = readFileSync(claude("c1", ["New words", "Reply"]), "utf8");
    await backUpSessions(service);
    const damaged = `\0\0${good.slice(50)}`;
    writeFileSync(path, damaged);
    expect((await backUpSessions(service)).warnings).toMatchObject([{ id: "c1", kind: "damaged" }]);
    expect(await restoreSessions(service, "c1")).toMatchObject([
      { hasDamaged: true, files: [{ path, outcome: "differs" }] },
    ]);
    expect(readFileSync(path, "utf8")).toBe(damaged);

    const copy = async (options) => {
      const [{ files }] = await restoreSessions(service, "c1", { ...options, into: scratchDir() });
      return readFileSync(files[0].path, "utf8");
    };
    expect(await archivedStates(service, "c1")).toHaveLength(3);
    expect([await copy({}), await copy({ damaged: true }), await copy({ state: 1 })]).toEqual([
      good,
      damaged,
      expect.stringContaining("Old words"),
    ]);
    await expect(copy({ state: 4 })).rejects.toThrow("no state 4");
  });

  it("files a moved project's sessions where the agents look for the new folder", async () => {
    const { service, archive, cwd, files } = stocked();
    await backUpSessions(service);
    const other = scratchService();
    const to = join(other.home, "code/app");
    mkdirSync(to, { recursive: true });
    await restoreSessions(other.service, ALL, { archive, map: [{ from: `${cwd}/`, to: "~/code/app" }] });
    expect(storesOf(other.home)).toMatchObject({
      [`.claude/projects/${to.replace(/[^A-Za-z\d]/g, "-")}/c1.jsonl`]: files[".claude/projects/p/c1.jsonl"],
      [`.claude/projects/${to.replace(/[^A-Za-z\d]/g, "-")}/c1/tool-results/out.txt`]: "long output",
      [`.pi/agent/sessions/-${to.replaceAll("/", "-")}--/p1.jsonl`]: files[".pi/agent/sessions/b/p1.jsonl"],
      [`${own("b1").replace("-project", "-code-app")}/shell.log`]: "artifact",
    });
    expect((await findSessions(other.service, { cwd: to })).rows).toHaveLength(5);
  });

  it("writes only among an agent's sessions, whatever the archive calls a file", async () => {
    const { service, home } = scratchService();
    const outside = scratchDir();
    mkdirSync(join(home, ".claude/projects"), { recursive: true });
    symlinkSync(outside, join(home, ".claude/projects/link"));
    const names = {
      "claude-code": ["settings.json", "projects/../settings.json", "projects/link/x.jsonl", join(outside, "x")],
      baton: ["share.ts", "baton/extensions/x.ts", "blobs/../share.ts"],
      "../..": ["x"],
    };
    const location = scratchDir();
    const archive = await openArchive(location, { create: true });
    const file = (name) => ({ name, modified: 1, stamp: "1", read: () => [Buffer.from("{}\n")] });
    await archive.backUp(Object.entries(names).map(([agent, all]) => ({ agent, id: "x", files: all.map(file) })));
    const restored = await restoreSessions(service, ALL, { archive: location });
    expect(restored.flatMap(({ files }) => files.map(({ outcome }) => outcome))).toEqual(Array(8).fill("failed"));
    expect([filesUnder(home), filesUnder(outside)]).toEqual([[], []]);
  });
});

it("counts what Claude Code is about to delete, and restores it with a date that it will not", async () => {
  const { service, claude, write } = scratchService();
  const age = (path, days) => utimesSync(path, 1, Date.now() / 1000 - days * 86_400);
  const [old, recent] = [claude("old", ["One"]), claude("recent", ["Two"])];
  age(old, 25);
  age(recent, 10);
  expect(await sessionsNearDeletion(service)).toEqual([{ agent: "claude-code", count: 1, days: 30 }]);
  write(".claude/settings.json", '{"cleanupPeriodDays": 365}');
  expect(await sessionsNearDeletion(service)).toEqual([]);
  rmSync(join(service.home, ".claude/settings.json"));
  await backUpSessions(service);
  expect(await sessionsNearDeletion(service)).toEqual([]);

  for (const path of [old, recent]) rmSync(path);
  await restoreSessions(service, ALL);
  expect([old, recent].map((path) => Math.round((Date.now() - statSync(path).mtimeMs) / 86_400_000))).toEqual([0, 10]);
});

describe("delete", () => {
  it("moves an own session to the archive, torn line and artifacts included", async () => {
    const { service, home } = stocked();
    appendFileSync(join(home, `${own("b1")}.jsonl`), '{"torn');
    const before = storesOf(home);
    const { path } = await deleteSession(service, "b1");
    expect([path, join(home, own("b1"))].filter(existsSync)).toEqual([]);
    await expect(deleteSession(service, "b1")).rejects.toMatchObject({ code: "only-archived" });
    await restoreSessions(service, "b1");
    expect(storesOf(home)).toEqual(before);
  });

  it("does not take a deleted session for the last one", async () => {
    const { service, write, cwd } = scratchService();
    for (const id of ["b1", "b2"]) write(`${own(id)}.jsonl`, sessionText([user(id)], { id, cwd }));
    const deleted = [await deleteSession(service, "last"), await deleteSession(service, "last")];
    expect(deleted.map(({ id }) => id).sort()).toEqual(["b1", "b2"]);
    expect(await findLastSession(service)).toEqual({ skipped: [] });
  });

  it("deletes nothing that is another agent's, in use, or cannot be archived", async () => {
    const { service, store, home, write, archive } = stocked();
    const loose = write("loose.jsonl", sessionText([user("Hi")]));
    const before = storesOf(home);
    for (const ref of ["c1", "p1", loose])
      await expect(deleteSession(service, ref)).rejects.toMatchObject({ code: "not-deletable" });
    const log = await store.open(join(home, `${own("b1")}.jsonl`));
    await expect(deleteSession(service, "b1")).rejects.toMatchObject({ code: "locked" });
    await expect(forgetSession(service, "b1")).rejects.toMatchObject({ code: "locked" });
    log.close();
    writeFileSync(archive, "in the way");
    await expect(deleteSession(service, "b1")).rejects.toThrow("is not a folder");
    expect(storesOf(home)).toEqual(before);
  });

  it("forgets a session in every archive, the index and the caches", async () => {
    const { service, home, resume } = stocked();
    await resume("c1", "Copied walrus");
    const second = scratchDir();
    await backUpSessions(service);
    await backUpSessions(service, { archive: second, encrypt: false });
    for (const store of [".claude", ".codex"]) rmSync(join(home, store), { recursive: true });
    expect(await found(service, "walrus")).toEqual(["c1"]);
    const traces = (pattern) =>
      [service.agentDir, second].flatMap((folder) =>
        filesUnder(folder).filter((name) => {
          const bytes = readFileSync(join(folder, name));
          return pattern.test(String(/(pieces|states)\//.test(name) ? brotliDecompressSync(bytes) : bytes));
        }),
      );
    const words = /walrus|narwhal|herons|ZEBRA/i;
    expect(traces(words).length).toBeGreaterThan(10);

    expect(await forgetSession(service, "b1", { confirm: async () => false })).toBeUndefined();
    for (const ref of ["c1", "b1", thread(1)]) await forgetSession(service, ref);
    expect(traces(words)).toEqual([]);
    expect(await found(service, "walrus")).toEqual([]);
    expect((await verifyArchive(service)).damaged).toEqual([]);
  });

  it("forgets in the archives that it can reach, and names the one that it cannot", async () => {
    const { service, claude } = scratchService();
    const path = claude("c1", ["Private"]);
    const [unplugged, last] = [scratchDir(), scratchDir()];
    for (const archive of [unplugged, last]) await backUpSessions(service, { archive, encrypt: false });
    for (const gone of [path, unplugged]) rmSync(gone, { recursive: true });
    await expect(forgetSession(service, "c1")).rejects.toThrow(`Cannot read ${unplugged}: the archive is not there`);
    expect((await verifyArchive(service, { archive: last })).sessions).toBe(0);
  });

  it("leaves another agent's original, and keeps it out of later backups", async () => {
    const { service, claude } = scratchService();
    const path = claude("c1", ["Private"]);
    expect(await forgetSession(service, "c1")).toMatchObject({ own: [], kept: [path] });
    expect(await backUpSessions(service)).toMatchObject({ stored: 0, forgotten: 1 });
    expect(existsSync(path)).toBe(true);
  });
});
