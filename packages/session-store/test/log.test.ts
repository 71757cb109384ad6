import {
  appendFileSync,
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { buildContext, parseSession } from "@baton/session-format";
import { arbitraryEntries, assistant, chain, header, jsonl, scratchDir, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { createMemoryLog, openLog, readSession, SessionStore } from "../src/index.ts";

const said = (session) =>
  buildContext(session)
    .messages.map((one) => one.summary ?? one.content)
    .join(" ");
const onDisk = (path) => parseSession(readFileSync(path));
const newLog = () => closing(new SessionStore({ agentDir: scratchDir() }).create("/srv/app"));

function closing(log) {
  onTestFinished(() => log.close());
  return log;
}

function fileOf(text) {
  const path = join(scratchDir(), "s.jsonl");
  writeFileSync(path, text);
  return path;
}

describe.each([
  ["in memory", () => createMemoryLog("/srv/app")],
  ["new on disk", newLog],
  ["opened from disk", async () => closing(await openLog(fileOf(sessionText([]))))],
])("a log %s", (_, make) => {
  it("links each entry under the last, with an id of its own", async () => {
    const log = await make();
    const first = log.append(user("a"));
    const second = log.append({ ...user("b"), id: first.id, parentId: "elsewhere" });
    expect(first).toMatchObject({ id: expect.stringMatching(/^[0-9a-f]{8}$/), parentId: null });
    expect(second.parentId).toBe(first.id);
    expect([...log.session.entries()]).toEqual([first, second]);
  });

  it("branches from a move, and keeps the other branch", async () => {
    const log = await make();
    const first = log.append(user("a"));
    const left = log.append(user("b"));
    log.moveTo(first.id);
    expect(said(log.file ? onDisk(log.file) : log.session)).toBe("a");
    log.append(user("c"));
    expect([said(log.session), log.session.path(left.id).length]).toEqual(["a c", 2]);
    expect(() => log.moveTo("nowhere")).toThrow(/no entry nowhere/);
  });

  it("refuses an entry that could not be read back, and any entry once closed", async () => {
    const log = await make();
    expect(() => log.append({ type: "custom", data: JSON.parse("[".repeat(1000) + "]".repeat(1000)) })).toThrow(
      /1,000/,
    );
    log.close();
    expect(() => log.append(user("a"))).toThrow(/closed/);
    expect(log.session.nodes).toEqual([]);
  });
});

it("reads back exactly what was appended", async () => {
  await fc.assert(
    fc.asyncProperty(arbitraryEntries(), async (entries) => {
      const log = newLog();
      const appended = [user("first"), ...entries].map((entry) => log.append(entry));
      const file = await readSession(log.file);
      expect([...file.session.entries()]).toEqual(appended);
      file.close();
    }),
    { numRuns: 30 },
  );
});

it("creates a private file with the first message, not before, and names it in the header", () => {
  const log = newLog();
  log.append({ type: "session_info", name: "Early name" });
  expect([log.persisted, existsSync(dirname(log.file))]).toEqual([false, false]);
  log.append(user("a"));
  expect([statSync(log.file).mode & 0o777, statSync(dirname(log.file)).mode & 0o777]).toEqual([0o600, 0o700]);
  expect(onDisk(log.file).header).toMatchObject({ id: expect.stringMatching(/^[0-9a-f]{16}$/), title: "Early name" });
  log.close();
  expect(readdirSync(dirname(log.file))).toHaveLength(1);
});

it("migrates on the first append, through a link, and keeps the original", async () => {
  const original = jsonl([header({ version: undefined }), { ...user("a"), timestamp: "t" }]);
  const path = fileOf(original);
  symlinkSync(path, `${path}.link`);
  const log = closing(await openLog(`${path}.link`));
  expect(readFileSync(path, "utf8")).toBe(original);
  log.append(user("b"));
  log.append(user("c"));
  expect(readFileSync(`${path}.bak`, "utf8")).toBe(original);
  expect(onDisk(path).nodes.map((node) => node.id)).toEqual(log.session.nodes.map((node) => node.id));
  expect([said(onDisk(path)), said(log.session)]).toEqual(["a b c", "a b c"]);
});

it("does not get round a read-only file by migrating it", async () => {
  const path = fileOf(sessionText([user("a")], { version: 2 }));
  chmodSync(dirname(path), 0o777);
  chmodSync(path, 0o444);
  // Permissions do not bind root.
  if (process.geteuid?.() === 0) process.seteuid(65534);
  try {
    const log = closing(await openLog(path));
    expect(() => log.append(user("b"))).toThrow(/permission denied/);
  } finally {
    process.seteuid?.(process.getuid());
  }
  expect(said(onDisk(path))).toBe("a");
});

it("links appends under either holder of a repeated id", async () => {
  const path = fileOf(sessionText([user("a"), { ...user("b"), id: "e1" }]));
  const log = closing(await openLog(path));
  log.append(user("c"));
  expect(said(onDisk(path))).toBe("a b c");
  log.moveTo(log.session.nodes[0].id);
  log.append(user("d"));
  expect(said(onDisk(path))).toBe("a d");
});

describe("a second writer", () => {
  it("is refused under any name until the first closes", async () => {
    const path = fileOf(sessionText([]));
    symlinkSync(path, `${path}.link`);
    const first = await openLog(path);
    await expect(openLog(`${path}.link`)).rejects.toThrow(`in use by process ${process.pid}`);
    first.close();
    expect(closing(await openLog(`${path}.link`)).persisted).toBe(true);
  });

  it.each([
    [
      "grows",
      (path) => appendFileSync(path, jsonl([{ ...chain([user("theirs")])[0], id: "x", parentId: "e1" }])),
      "a theirs b",
    ],
    ["replaces", (path) => renameSync(fileOf(sessionText([user("z")])), path), "z b"],
  ])("that ignores the lock and %s the file is noticed", async (_, meddle, afterReload) => {
    const path = fileOf(sessionText([user("a")]));
    const log = closing(await openLog(path));
    meddle(path);
    const theirs = readFileSync(path, "utf8");
    expect(() => log.append(user("b"))).toThrow(expect.objectContaining({ code: "changed" }));
    expect([readFileSync(path, "utf8"), said(log.session)]).toEqual([theirs, "a"]);
    await log.reload();
    log.append(user("b"));
    expect(said(onDisk(path))).toBe(afterReload);
  });

  it("that removes the file cannot stop a fork from saving it", async () => {
    const path = fileOf(sessionText([user("a")]));
    const log = closing(await openLog(path));
    log.append(user("b"));
    rmSync(path);
    expect(() => log.append(user("c"))).toThrow(/removed/);
    const fork = closing((await new SessionStore({ agentDir: scratchDir() }).fork(log)).log);
    expect(said(onDisk(fork.file))).toBe("a b");
  });
});

describe("a file large enough to be skimmed", () => {
  const bulk = { type: "custom", customType: "bulk", data: "x".repeat(4 << 20) };

  it("checks what lies before the last compaction only when asked", async () => {
    const bodies = [
      user("parser"),
      assistant("damaged"),
      bulk,
      assistant("b"),
      { type: "compaction", summary: "gist", firstKeptEntryId: "e4" },
    ];
    const log = closing(await openLog(fileOf(sessionText(bodies).replace('"damaged"', '"damaged'))));
    expect(log.session.problems).toEqual([]);
    const added = log.append(user("c"));
    await log.verify();
    expect(log.session.problems.map(({ line }) => line)).toEqual([3, 4]);
    expect(log.session.path().map((node) => node.id)).toEqual(["e1", "e3", "e4", "e5", added.id]);
    expect(log.session.entry(log.session.nodes.at(-1))).toEqual(added);
  });

  it("resumes with the messages that a full read gives, wherever a line is garbled", async () => {
    const path = fileOf("");
    await fc.assert(
      fc.asyncProperty(arbitraryEntries(3), fc.nat(), fc.nat(), async (entries, line, at) => {
        const lines = [header(), { ...chain([bulk])[0], id: "bulk" }, ...entries].map((record) =>
          JSON.stringify(record),
        );
        const harmed = 2 + (line % entries.length);
        lines[harmed] = `${lines[harmed].slice(0, at % lines[harmed].length)}\0}`;
        writeFileSync(path, `${lines.join("\n")}\n`);
        const log = await openLog(path);
        expect(buildContext(log.session).messages).toEqual(buildContext(onDisk(path)).messages);
        log.close();
      }),
      { numRuns: 25 },
    );
  });
});
