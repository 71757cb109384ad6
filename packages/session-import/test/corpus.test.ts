import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildContext, sumTotals } from "@baton/session-format";
import { corpusDir, corpusFiles, describeWith } from "@baton/test-support";
import { expect, it } from "vitest";
import { detectSource, importTranscript } from "../src/index.ts";
import { expectSound, messagesOf } from "./transcripts.ts";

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
