import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { homedir, hostname, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { buildContext, parseSession, sessionLabels } from "@baton/session-format";
import { arbitraryEntries, header, jsonl, scratchDir, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { repairSession, SessionStore, terminalId } from "../src/index.ts";

const onDisk = (path) => parseSession(readFileSync(path));
const source = (bodies, fields?) => ({ session: parseSession(sessionText(bodies, fields)) });

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function setUp(options = {}) {
  const agentDir = scratchDir();
  const store = new SessionStore({ agentDir, ...options });
  const add = async (...args) => {
    const { log, created } = await store.import(source(...args));
    log.close();
    return { file: log.file, id: log.session.header.id, created };
  };
  return { agentDir, store, add };
}

it.each([
  [() => homedir(), "-"],
  [() => join(homedir(), "a/b"), "-a-b"],
  [() => join(tmpdir(), "x/y"), "-tmp-x-y"],
  [() => "/srv/app:2", "--srv-app-2--"],
])("names bucket %# as xcsh does", (cwd, bucket) => {
  expect(basename(setUp().store.folderFor(cwd()))).toBe(bucket);
});

describe("forks", () => {
  it("have the context and labels of their source at any point", async () => {
    const { store } = setUp();
    await fc.assert(
      fc.asyncProperty(arbitraryEntries(), fc.option(fc.nat()), async (entries, pick) => {
        const session = parseSession(jsonl([header(), ...entries]));
        const leafId = pick === null ? undefined : entries[pick % entries.length].id;
        const { log } = await store.fork({ session }, { leafId });
        expect(buildContext(log.session)).toEqual(buildContext(session, leafId));
        const labelsOf = (one) => session.path(leafId).map(({ id }) => sessionLabels(one).get(id));
        expect(labelsOf(log.session)).toEqual(labelsOf(session));
        log.close();
      }),
      { numRuns: 60 },
    );
  });

  it("change the header and no entry", async () => {
    const text = sessionText([user("a"), { type: "odd", big: "N" }], { extra: true }).replace(
      '"N"',
      "12345678901234567890",
    );
    const { log } = await setUp().store.fork({ session: parseSession(text) }, { cwd: "/srv/other" });
    log.close();
    const [head, ...rest] = readFileSync(log.file, "utf8").split("\n");
    expect(rest).toEqual(text.split("\n").slice(1));
    expect(JSON.parse(head)).toMatchObject({ cwd: "/srv/other", parentSession: header().id, extra: true });
    expect(basename(dirname(log.file))).toBe("--srv-other--");
  });

  it("from before the first message have a parent and no file yet", async () => {
    const { log } = await setUp().store.fork(source([user("a")]), { leafId: null });
    expect([log.session.nodes, log.session.header.parentSession, existsSync(log.file)]).toEqual([
      [],
      header().id,
      false,
    ]);
  });

  it("copy artifacts, and warn if they cannot", async () => {
    const { store, agentDir } = setUp();
    const fork = async (name) => store.fork({ ...source([user("a")]), path: join(agentDir, `${name}.jsonl`) });
    write(join(agentDir, "with/out.log"), "long output");
    write(join(agentDir, "blocked"), "a file");
    const [copied, absent, blocked] = [await fork("with"), await fork("without"), await fork("blocked")];
    expect(readFileSync(join(copied.log.artifactsDir, "out.log"), "utf8")).toBe("long output");
    expect([copied.warnings, absent.warnings, blocked.warnings]).toEqual([
      [],
      [],
      [expect.stringMatching(/not a folder/)],
    ]);
  });
});

it("does not take a project's folder for the artifacts of a file named after it", async () => {
  const { store, agentDir } = setUp();
  write(join(agentDir, "app/.env"), "KEY=1");
  const { log } = await store.fork({ ...source([user("a")]), path: join(agentDir, "app.jsonl") });
  expect(existsSync(log.artifactsDir)).toBe(false);
});

describe("imports", () => {
  it("keep the id, know the same session again, and give a different one another id", async () => {
    const { add, store } = setUp();
    const first = await add([user("a")]);
    const log = await store.open(first.file);
    log.append(user("carried on"));
    log.close();
    const other = await add([user("b")]);
    expect(first.id).toBe(header().id);
    expect(other.id).not.toBe(first.id);
    expect([await add([user("a")]), await add([user("b")])]).toEqual(
      [first, other].map((copy) => ({ ...copy, created: false })),
    );
  });

  it.each(["../../../escape", "/abs", "..", "a\0b", "x".repeat(999), "__proto__"])(
    "stay in the store with id %#",
    async (id) => {
      const { add, agentDir } = setUp();
      const { file } = await add([user("a")], { id, timestamp: "../..", cwd: `/../${"日".repeat(200)}` });
      expect([dirname(dirname(file)), onDisk(file).header.id]).toEqual([join(agentDir, "sessions"), id]);
    },
  );
});

describe("blobs", () => {
  const hash = "ab".repeat(32);
  const images = (...data) => [user(data.map((one) => ({ type: "image", mimeType: "image/png", data: one })))];
  const dataOf = (session) => buildContext(session).messages[0].content.map((block) => block.data);

  it("are resolved by hex hash only, left alone by a fork at home, and inlined by one elsewhere", async () => {
    const { store, agentDir } = setUp();
    write(join(agentDir, "blobs", hash), "PNG");
    write(join(agentDir, "secret"), "key");
    const references = [`blob:sha256:${hash}`, "blob:sha256:../secret", `blob:sha256:${"cd".repeat(32)}`];
    const log = await store.open(write(join(agentDir, "sessions/-/s.jsonl"), sessionText(images(...references))));
    const resolved = ["UE5H", ...references.slice(1)];
    expect(dataOf(log.session)).toEqual(resolved);
    expect(dataOf(onDisk((await store.fork(log)).log.file))).toEqual(references);
    expect(dataOf(onDisk((await setUp().store.fork(log)).log.file))).toEqual(resolved);
  });
});

describe("listing", () => {
  it("goes by the header's project and id, newest first, past bad files", async () => {
    const { add, store } = setUp();
    const old = await add([], { id: "aa11", cwd: "/srv/a/b" });
    const twin = await add([], { id: "aa22", cwd: "/srv/a-b" });
    const recent = await add([], { id: "bb33", cwd: "/srv/a/b/" });
    const junk = write(join(dirname(old.file), "junk.jsonl"), "junk");
    mkdirSync(join(dirname(old.file), "folder.jsonl"));
    symlinkSync("/nowhere", join(dirname(old.file), "dangling.jsonl"));
    for (const [age, path] of [junk, old.file, twin.file, recent.file].entries()) utimesSync(path, age, age);
    const paths = (filter) => [...store.list(filter)].map(({ path }) => path);
    expect(dirname(twin.file)).toBe(dirname(old.file));
    expect(paths({ cwd: "/srv/a/b" })).toEqual([recent.file, old.file, junk]);
    expect(paths({ idPrefix: "AA" })).toEqual([twin.file, old.file]);
  });
});

it("removes a session with its artifacts, but no folder that a user named", async () => {
  const { add, store, agentDir } = setUp();
  const { file } = await add([user("a")]);
  write(join(file.replace(".jsonl", ""), "out.log"), "x");
  const log = await store.open(file);
  expect(() => store.remove(file)).toThrow(/in use/);
  log.close();
  store.remove(file);
  expect(readdirSync(dirname(file))).toEqual([]);
  const code = write(join(agentDir, "src/main.ts"), "x");
  store.remove(write(join(agentDir, "src.jsonl"), sessionText([])));
  expect(existsSync(code)).toBe(true);
});

it.each([
  ["a reused pid", `${process.pid}-1-0a@${hostname()}`, 0, process.platform !== "linux"],
  ["another machine, fresh", "7-0-0a@elsewhere", 0, true],
  ["another machine, stale", "7-0-0a@elsewhere", 120, false],
])("judges a lock claim of %s", async (_, claim, ageSeconds, held) => {
  const { add, store } = setUp();
  const { file } = await add([]);
  const then = Date.now() / 1000 - ageSeconds;
  utimesSync(write(join(`${file}.lock`, claim), ""), then, then);
  expect(
    await store.open(file).then(
      () => false,
      ({ code }) => code === "locked",
    ),
  ).toBe(held);
});

it("keeps one breadcrumb for each terminal, and survives being unable to", () => {
  expect([
    terminalId("/dev/pts/3", { TMUX_PANE: "%1" }),
    terminalId(undefined, { TMUX_PANE: "%1", WT_SESSION: "w" }),
  ]).toEqual(["pts-3", "tmux-%1"]);
  const { store, agentDir } = setUp({ terminal: "../tmux-%1" });
  const crumb = { cwd: "/srv/app", sessionFile: "/s.jsonl" };
  store.writeBreadcrumb(crumb);
  expect([store.readBreadcrumb(), readdirSync(agentDir)]).toEqual([crumb, ["terminal-sessions"]]);
  const blocked = new SessionStore({ agentDir: write(join(agentDir, "file"), ""), terminal: "t" });
  blocked.writeBreadcrumb(crumb);
  expect(blocked.readBreadcrumb()).toBeUndefined();
});

it.each([
  ["what is left of it", (text) => text.replace('"/srv/app"}', '"/srv/app"'), { id: header().id, cwd: "/srv/app" }],
  [
    "the file's name",
    (text) => text.slice(text.indexOf("\n")),
    { id: "c0ffee", cwd: "/here", timestamp: "2026-01-02T03:04:05.006Z" },
  ],
])("repairs a header from %s", async (_, harm, expected) => {
  const damaged = harm(sessionText([user("a")]));
  const path = write(join(scratchDir(), "2026-01-02T03-04-05-006Z_c0ffee.jsonl"), damaged);
  const { backup } = await repairSession(path, { cwd: "/here" });
  expect(onDisk(path)).toMatchObject({ header: expected, problems: [], leafId: "e1" });
  expect(readFileSync(backup, "utf8")).toBe(damaged);
  expect((await repairSession(path, { cwd: "/here" })).backup).toBeUndefined();
});
