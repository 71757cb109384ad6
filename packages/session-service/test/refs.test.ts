import { readFileSync } from "node:fs";
import { parseSession } from "@baton/session-format";
import { sessionText, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { exportSession, listSessions, searchSessions } from "../src/index.ts";
import { claudeTurns, scratchService } from "./scratch-service.ts";

it("finds a session by its name, as `last`, and then as a file", async () => {
  const box = scratchService();
  box.write(".xcsh/agent/sessions/p/a.jsonl", sessionText([user("named")], { cwd: "/srv/far", title: "Login Fix" }));
  box.write(".claude/projects/p/abc.jsonl", claudeTurns("abc", box.cwd, ["latest"], 0, "2026-04-01"));
  box.write("project/abc", sessionText([user("a file")]));
  box.write("project/notes", sessionText([user("a file")]));
  const texts = [];
  for (const ref of ["login fix", "last", "abc", "notes"]) texts.push(await box.text(ref));
  expect(texts).toEqual(["named", "latest", "latest", "a file"].map((text) => expect.stringContaining(text)));
  await expect(box.text("nothing")).rejects.toMatchObject({ code: "no-match" });
});

it("answers from memory only when asked to", async () => {
  const { service, claude } = scratchService();
  const counts = async (options) => [
    (await listSessions(service, options)).length,
    (await searchSessions(service, "zither", options)).total,
  ];
  claude("one", ["zither"]);
  const stale = { allowStale: true };
  expect(await counts({ ...stale, all: true })).toEqual([1, 1]);
  claude("two", ["zither"]);
  expect([await counts(stale), await counts({})]).toEqual([
    [1, 1],
    [2, 2],
  ]);
});

it("replaces no session that is being written, and no other agent's, even by force", async () => {
  const box = scratchService();
  const theirs = box.claude("abc", ["hello"]);
  const ours = box.write("s.jsonl", sessionText([user("mine")]));
  const log = await box.store.open(ours);
  const over = (out, force = true) =>
    exportSession(box.service, box.write("in.jsonl", sessionText([user("new")])), { out, force });
  await expect(over(ours, false)).rejects.toMatchObject({ code: "session-in-the-way" });
  await expect(over(ours)).rejects.toMatchObject({ code: "locked" });
  await expect(over(theirs)).rejects.toMatchObject({ code: "bad-destination" });
  log.close();
  await over(ours);
  expect(readFileSync(ours, "utf8")).toContain('"new"');
});

it("lists, searches and exports the sessions of an added agent, which are no files", async () => {
  const rows = new Map();
  let opened = 0;
  const adapter = {
    name: "notebook",
    version: 1,
    discover: () => ({
      sessions: Array.from(rows, ([locator, text]) => ({
        locator,
        stamp: text,
        size: text.length,
        modified: new Date(0),
      })),
      problems: [],
    }),
    async open(locator) {
      opened++;
      const session = parseSession(rows.get(locator));
      return { path: locator, session, storedVersion: 3, source: "notebook", compressed: false, close() {} };
    },
    rawFiles: (locator) => [{ name: locator, read: () => [Buffer.from(rows.get(locator))] }],
  };
  const box = scratchService({ adapters: [adapter] });
  rows.set("row:1", sessionText([user("Tune the zither")], { id: "n1", cwd: box.cwd }));
  rows.set("row:2", sessionText([user("Oil the gate")], { id: "n2", cwd: box.cwd }));
  const key = { agent: "notebook", id: "n1", locator: "row:1" };

  expect(await listSessions(box.service)).toHaveLength(2);
  await listSessions(box.service);
  expect(opened).toBe(2);
  adapter.version++;
  await listSessions(box.service);
  expect(opened).toBe(4);
  expect((await searchSessions(box.service, "zither")).rows).toMatchObject([
    { key, source: "notebook", title: "Tune the zither" },
  ]);
  expect(await exportSession(box.service, "n1")).toEqual({ path: `${box.cwd}/baton-session-row-1.html` });
  expect(await box.text("baton-session-row-1.html")).toContain("Tune the zither");
  await box.resume("n1", "And the harp");
  expect([await box.text("n1"), (await listSessions(box.service)).length]).toEqual([
    expect.stringMatching(/zither.*harp/s),
    2,
  ]);
});
