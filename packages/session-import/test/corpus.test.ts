import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildContext, sumTotals } from "@baton/session-format";
import { corpusDir, corpusFiles, describeWith, scratchDir } from "@baton/test-support";
import Database from "libsql";
import { expect, it } from "vitest";
import { AGENTS, detectSource, importTranscript } from "../src/index.ts";
import { expectSound, messagesOf, subagentsOf } from "./transcripts.ts";

const open = (source, name) => importTranscript(source, [readFileSync(join(corpusDir, source, `${name}.jsonl`))]);

/** The call id of each result in the main conversation, read without the code under test. */
function resultIds(text) {
  const records = text.trim().split("\n").map(JSON.parse);
  const own = records.some((record) => record.isSidechain === false) ? records.filter((r) => !r.isSidechain) : records;
  return own.flatMap(({ message, payload }) => {
    if (payload) return payload.type?.endsWith("_output") ? [payload.call_id] : [];
    return [message?.toolCallId, ...[message?.content].flat().map((block) => block?.tool_use_id)].filter(Boolean);
  });
}

describeWith("corpus", "real transcripts", () => {
  const files = ["claude-code", "codex", "omp", "gemini", "copilot"].flatMap((source) =>
    corpusFiles(source).map((path) => [source, path]),
  );
  it.each(files)("%s %s imports whole", async (source, path) => {
    const bytes = readFileSync(path);
    expect(detectSource(bytes.subarray(0, 4096))).toBe(source);
    const session = await importTranscript(source, [bytes]);
    expectSound(session);
    expect(session.problems).toEqual([]);
    expect(session.nodes.map((node) => session.sharedEntry(node))).toEqual([...session.entries()]);
    const kept = messagesOf(session, "toolResult").map((result) => result.toolCallId);
    expect(kept).toEqual(expect.arrayContaining(resultIds(bytes.toString())));
  });

  it.each([
    ["opencode", "1.14-export.json", 10, 136188],
    ["gemini", "tool-tour.jsonl", 10, 106982],
    ["copilot", "1.0.68-tool-tour.jsonl", 11, 225_077],
  ])("counts the calls and tokens of %s", async (source, name, toolCalls, total) => {
    const session = await importTranscript(source, [readFileSync(join(corpusDir, source, name))]);
    expectSound(session);
    expect(sumTotals(session.entries())).toMatchObject({ turns: 1, toolCalls, tokens: { total } });
    expect([session.problems, session.notes]).toEqual([[], []]);
    expect(session.header.cwd).toMatch(/elicit/);
  });

  it("reads opencode 2's database, and counts what opencode does", async () => {
    const home = scratchDir();
    mkdirSync(join(home, "opencode"));
    const database = new Database(join(home, "opencode/opencode.db"));
    database.exec(readFileSync(join(corpusDir, "opencode/2.2.5-sessions.sql"), "utf8"));
    database.close();
    const adapter = AGENTS.find(({ name }) => name === "opencode");
    const { sessions, problems } = await adapter.discover({ home, env: { XDG_DATA_HOME: home } });
    const opened = await Promise.all(sessions.map(async ({ locator }) => (await adapter.open(locator, {})).session));
    for (const session of opened) expectSound(session);
    expect([problems, opened.flatMap((session) => [...session.problems, ...session.notes])]).toEqual([[], []]);
    const [migrated, parent, fork] = opened.sort((a, b) => a.header.timestamp.localeCompare(b.header.timestamp));
    expect(opened.map((session) => sumTotals(session.entries()).tokens.input)).toEqual([300, 1100, 0]);
    expect(opened.map((session) => subagentsOf(session).length)).toEqual([0, 1, 0]);
    expect([messagesOf(migrated, "user").length, fork.header.parentSession]).toEqual([2, parent.header.id]);
  });

  it("charges a fork only its own two requests", async () => {
    expect(sumTotals((await open("codex", "0.128-fork-events-only")).entries()).tokens.total).toBe(13_378 + 13_443);
  });

  it("leaves pi's files alone", () => {
    for (const path of corpusFiles("pi")) expect(detectSource(readFileSync(path))).toBeUndefined();
  });

  it("keeps every parallel result in the context", async () => {
    const { messages } = buildContext(await open("claude-code", "2.1.17-subagent-parallel"));
    expect(messages.filter((message) => message.role === "toolResult")).toHaveLength(24);
  });

  it("gives true token totals", async () => {
    expect(sumTotals((await open("claude-code", "2.1.114-attachments-teams")).entries()).tokens.output).toBe(22_901);
    expect(sumTotals((await open("codex", "0.47-apply-patch")).entries()).tokens.total).toBe(230_731);
  });
});
