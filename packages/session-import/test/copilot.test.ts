import { join } from "node:path";
import { sessionName, sumTotals, todosSetBy } from "@baton/session-format";
import { jsonl, scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { openSession } from "../src/index.ts";
import { copilot, put } from "./formats.ts";
import { expectSound, load, messagesOf, outline, PNG, subagentsOf } from "./transcripts.ts";

const { event, start, reply, result } = copilot;
const prompt = (content, fields = {}) => event("user.message", { content, ...fields });
const request = (toolCallId, name, args = {}) => ({ toolCallId, name, arguments: args });

async function read(records) {
  const session = await load("copilot", [start(), ...records]);
  expectSound(session);
  expect([session.problems, session.notes]).toEqual([[], []]);
  return session;
}

it("tells what was typed from what Copilot CLI added, and finds an attachment's bytes", async () => {
  const session = await read([
    event("session.binary_asset", { assetId: "h", data: PNG, mimeType: "image/png" }),
    prompt("look", { attachments: [{ type: "blob", assetId: "h" }] }),
    prompt("Use PDFs so.", { source: "skill-pdf" }),
    event("tool.user_requested", { toolCallId: "t", toolName: "local_shell", arguments: { command: "ls" } }),
    event("tool.execution_start", { toolCallId: "t" }),
    result("t", "a"),
  ]);
  expect(outline(session)).toEqual(["user: look", "injected: Use PDFs so.", "!ls: a"]);
  expect(messagesOf(session, "user")[0].content[1]).toMatchObject({ data: PNG });
});

it("gives results their exit code, patch and refusal", async () => {
  const patch = "@@ -1 +1 @@\n-a\n+b\n";
  const session = await read([
    reply("", [request("1", "bash"), request("2", "edit"), request("3", "bash")]),
    result("1", "no\n<exited with exit code 2>"),
    result("2", "", { result: { content: "ok", detailedContent: patch } }),
    result("3", "", { success: false, error: { code: "rejected", message: "No." } }),
  ]);
  expect(messagesOf(session, "toolResult").map(({ details, isError }) => [details, isError])).toEqual([
    [{ exitCode: 2 }, true],
    [{ patch }, false],
    [{ declined: true }, true],
  ]);
});

it("gives a checklist as a plan", async () => {
  const session = await read([reply("", [request("1", "update_todo", { todos: "- [x] Read\n- [ ] Fix\n" })])]);
  expect(todosSetBy(messagesOf(session, "assistant")[0])).toEqual([
    { content: "Read", status: "completed" },
    { content: "Fix", status: "pending" },
  ]);
});

it("keeps a subagent's events out of the context, and starts anew at a compaction", async () => {
  const session = await read([
    prompt("go"),
    event("subagent.started", { toolCallId: "t" }, { agentId: "x" }),
    reply("", [request("t", "task", { description: "Dig" })]),
    { ...reply("found"), agentId: "x" },
    result("t", "ok"),
  ]);
  expect(outline(session)).toEqual(["user: go", "assistant: [t]", "t: ok"]);
  expect(subagentsOf(session)).toMatchObject([{ toolCallId: "t", title: "Dig" }]);
  const compacted = [prompt("go"), event("session.compaction_complete", { success: true, summaryContent: "So far." })];
  expect(outline(await read(compacted))).toEqual(["summary: So far."]);
});

it.each([
  ["starts its totals again", 100, 15],
  ["goes on from its totals", 200, 30],
])("counts each token once where a resume %s", async (_, inputTokens, outputTokens) => {
  const quit = (usage) => event("session.shutdown", { modelMetrics: { "copilot-test": { usage } } });
  const first = quit({ inputTokens: 100, outputTokens: 15, cacheReadTokens: 60 });
  const session = await read([
    reply("1"),
    first,
    reply("2"),
    quit({ inputTokens, outputTokens, cacheReadTokens: 0.6 * inputTokens }),
  ]);
  expect(sumTotals(session.entries()).tokens).toMatchObject({ input: 80, cacheRead: 120, output: 30 });
});

it("takes the name from the workspace file, and the branch from the start", async () => {
  const folder = scratchDir();
  put(join(folder, "workspace.yaml"), "id: x\nsummary: 'It''s named'\n");
  const { session, close } = await openSession(
    put(join(folder, "events.jsonl"), jsonl([start({ branch: "fix" }), prompt("go")])),
  );
  expect([sessionName(session), session.header.gitBranches]).toEqual(["It's named", ["fix"]]);
  close();
});

it("counts a compaction's request, which no record and no total holds", async () => {
  const usage = { model: "copilot-test", inputTokens: 100, outputTokens: 10 };
  const session = await read([
    event("session.usage_record", { usage }),
    reply("1"),
    event("model.turn_ended", {}),
    event("session.compaction_complete", { success: true, compactionTokensUsed: usage }),
    event("session.shutdown", { modelMetrics: { "copilot-test": { usage } } }),
  ]);
  expect(sumTotals(session.entries()).tokens).toMatchObject({ input: 200, output: 20 });
});

it("follows /cd", async () => {
  const session = await read([prompt("go"), event("session.context_changed", { cwd: "/srv/other" })]);
  expect(session.header.cwd).toBe("/srv/other");
});
