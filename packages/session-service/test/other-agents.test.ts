import { appendFileSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseSession, subagentOf, sumTotals } from "@baton/session-format";
import { SessionStore } from "@baton/session-store";
import { assistant, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import Database from "libsql";
import { describe, expect, it } from "vitest";
import {
  checkSession,
  createService,
  exportSession,
  findLastSession,
  listSessions,
  searchSessions,
} from "../src/index.ts";
import { scratchService } from "./scratch-service.ts";

const titles = async (service) => (await listSessions(service, { all: true })).map(({ title }) => title);

describe("a check of another agent's file", () => {
  it("notes unknown bookkeeping, and warns of an unknown message", async () => {
    const box = scratchService();
    appendFileSync(
      box.claude("abc", ["hi"]),
      '{"type":"new-thing"}\n{"type":"new-talk","role":"user","content":"x"}\n',
    );
    const { problems, notes } = await checkSession(box.service, "abc");
    expect([problems, notes]).toMatchObject([
      [{ message: expect.stringContaining("new-talk") }],
      [{ kind: "unknown-record" }],
    ]);
  });

  it("takes half a last line for a fault only once the session has stopped", async () => {
    const box = scratchService();
    const path = box.claude("abc", ["hi"]);
    appendFileSync(path, '{"type":"assis');
    expect(await listSessions(box.service)).toMatchObject([{ problemCount: 0 }]);
    expect(await checkSession(box.service, "abc")).toMatchObject({ problems: [], notes: [{ kind: "torn-line" }] });
    utimesSync(path, 1, 1);
    expect(await checkSession(box.service, "abc")).toMatchObject({ problems: [{ kind: "torn-line" }], notes: [] });
  });
});

it("reads Claude Code's moved output only from beside the transcript", async () => {
  const box = scratchService();
  const path = box.claude("abc", ["hi"]);
  box.write(".claude/projects/p/abc/tool-results/t1.txt", "all of it");
  const outside = box.write("elsewhere/tool-results/t2.txt", "not its own");
  const result = (id, file) => ({
    type: "tool_result",
    tool_use_id: id,
    content: `<persisted-output>\nFull output saved to: ${file}\n`,
  });
  const content = [result("t1", "/Users/dev/.claude/projects/p/abc/tool-results/t1.txt"), result("t2", outside)];
  appendFileSync(path, `${JSON.stringify({ type: "user", uuid: "r", message: { content } })}\n`);
  await exportSession(box.service, "abc", { out: "out.jsonl" });
  const text = readFileSync(join(box.cwd, "out.jsonl"), "utf8");
  expect([text.includes("all of it"), text.includes("not its own")]).toEqual([true, false]);
});

it("takes a Codex thread's name from its database", async () => {
  const box = scratchService();
  const item = { type: "message", role: "user", content: "first prompt" };
  const records = [
    { type: "session_meta", payload: { id: "t1", cwd: box.cwd } },
    { type: "response_item", payload: item },
  ];
  box.write(".codex/sessions/rollout-t1.jsonl", records.map((record) => JSON.stringify(record)).join("\n"));
  box.write(".codex/session_index.jsonl", '{"id":"t1","thread_name":"Older"}\n');
  const database = new Database(box.write(".codex/state_5.sqlite", ""));
  database.exec("CREATE TABLE threads (id, title, name); INSERT INTO threads VALUES ('t1', 'first prompt', 'Named')");
  database.close();
  expect(await titles(box.service)).toEqual(["Named"]);
});

it.each([
  [".pi/agent/settings.json", "~/kept", "kept"],
  ["project/.pi/settings.json", ".pi/talks", "project/.pi/talks"],
])("follows pi's sessionDir in %s", async (settings, sessionDir, folder) => {
  const box = scratchService();
  box.write(settings, JSON.stringify({ sessionDir }));
  box.write(`${folder}/a.jsonl`, sessionText([user("moved")], { cwd: box.cwd }));
  expect(await listSessions(box.service)).toMatchObject([{ title: "moved", source: "pi" }]);
});

describe("xcsh", () => {
  it("is found in its XDG folders, and continued from its breadcrumb", async () => {
    const { write, cwd, service: plain } = scratchService();
    const { home } = plain;
    const env = { XDG_DATA_HOME: join(home, "data"), XDG_STATE_HOME: join(home, "state") };
    const service = createService({ home, cwd, env, terminal: "pts-1" });
    const path = write("data/xcsh/sessions/p/a.jsonl", sessionText([user("there")], { cwd }));
    expect((await findLastSession(service)).own?.locator).toBe(path);
    write(".xcsh/agent/sessions/p/b.jsonl", sessionText([user("here")], { cwd, id: "b" }));
    write("state/xcsh/terminal-sessions/pts-1", `${cwd}\n${path}\n`);
    expect((await titles(service)).sort()).toEqual(["here", "there"]);
    expect((await findLastSession(service)).own?.locator).toBe(path);
  });

  it("has its subagents in exports and searches, and its other artifacts in neither", async () => {
    const box = scratchService();
    const task = toolResult("t", "task", "done");
    task.message.details = { results: [{ id: "0-Dig" }] };
    const bodies = [user("go"), assistant([toolCall("t", "task", {})]), task, assistant("ok")];
    box.write(".xcsh/agent/sessions/p/a.jsonl", sessionText(bodies, { id: "abc", cwd: box.cwd }));
    const own = [user("dig"), assistant([toolCall("c", "bash", { command: "echo zebra" })])];
    box.write(".xcsh/agent/sessions/p/a/0-Dig.jsonl", sessionText(own, { id: "sub", cwd: box.cwd }));
    box.write(".xcsh/agent/sessions/p/a/data.jsonl", '{"row":1}\n');
    await exportSession(box.service, "abc", { out: "out.jsonl" });
    const session = parseSession(readFileSync(join(box.cwd, "out.jsonl")));
    expect([...session.entries(session.path())].map((entry) => subagentOf(entry)?.toolCallId ?? entry.id)).toEqual([
      "e1",
      "e2",
      "e3",
      "t",
      "e4",
    ]);
    expect(sumTotals(session.entries()).toolCalls).toBe(2);
    expect(await searchSessions(box.service, "zebra")).toMatchObject({ total: 1 });
  });

  async function rename(service, path, name) {
    const log = await new SessionStore(service).open(path);
    log.append({ type: "session_info", name });
    log.close();
    return readFileSync(path, "utf8");
  }

  it("sees a name given in Baton, and Baton one given there", async () => {
    const box = scratchService();
    const before = sessionText([user("hi")], { cwd: box.cwd, title: "First" });
    const path = box.write(".xcsh/agent/sessions/p/a.jsonl", before);
    const text = await rename(box.service, path, "From Baton");
    expect(parseSession(text).header.title).toBe("From Baton");
    expect(text).toContain(before.slice(before.indexOf("\n")));
    writeFileSync(path, text.replace('"title":"From Baton"', '"title":"From xcsh"'));
    expect(await titles(box.service)).toEqual(["From xcsh"]);
    await rename(box.service, path, "Baton again");
    expect(await titles(box.service)).toEqual(["Baton again"]);
  });

  it("is the only reason to rewrite a header, so a pi file just grows", async () => {
    const box = scratchService();
    const before = sessionText([user("hi")], { cwd: box.cwd });
    const text = await rename(box.service, box.write(".pi/agent/sessions/p/a.jsonl", before), "Named");
    expect(text.startsWith(before)).toBe(true);
  });
});
