import { buildContext, sessionName, sumTotals } from "@baton/session-format";
import { assistant, chain, header, jsonl, text, toolCall, toolResult, usage, user } from "@baton/test-support";
import { expect, it } from "vitest";
import {
  bytesOf,
  expectSound,
  fileOf,
  ID,
  load,
  messagesOf,
  ompTitle,
  outline,
  PNG,
  subagentsOf,
} from "./transcripts.ts";

const file = (bodies, headerFields = {}) => [ompTitle("Slot"), header(headerFields), ...chain(bodies)];

async function read(bodies, options?, headerFields?) {
  const session = await load("omp", file(bodies, headerFields), options);
  expectSound(session);
  return session;
}

it("takes the title from line 1, and keeps the header's other fields", async () => {
  const session = await read(
    [user("go")],
    {},
    { title: "Stale", parentSession: "/old/file.jsonl", titleSource: "user" },
  );
  expect(sessionName(session)).toBe("Slot");
  expect(session.header).toMatchObject({ parentSession: "/old/file.jsonl", titleSource: "user" });
});

it("reads on past a damaged header, with the id in the file's name", async () => {
  const damaged = `${jsonl([ompTitle("Slot")])}{"type":"sess\n${jsonl(chain([user("go")]))}`;
  const session = await load("omp", damaged, { path: `/s/2026_${ID}.jsonl` });
  expect([session.header.id, session.problems[0].kind, ...outline(session)]).toEqual([
    ID,
    "damaged-header",
    "user: go",
  ]);
});

it("splits the model, and lets no side role change it", async () => {
  const session = await read([
    { type: "model_change", model: "router/org/big" },
    { type: "model_change", model: "router/small", role: "smol" },
    { type: "thinking_level_change", thinkingLevel: null },
  ]);
  expect(buildContext(session)).toMatchObject({
    model: { provider: "router", modelId: "org/big" },
    thinkingLevel: "off",
  });
  expect(fileOf(session)).toContain('"thinkingLevel":"off"');
});

it("inlines blobs, and keeps from the model what it could not take", async () => {
  const image = (hash, mimeType = "image/png") => ({ type: "image", data: `blob:sha256:${hash}`, mimeType });
  const [here, gone] = ["a".repeat(64), "b".repeat(64)];
  const asked = [];
  const blob = (hash) => (asked.push(hash) && hash === here ? PNG : undefined);
  const session = await read([user([image(here), image(gone), image(here, "audio/wav"), image("../key")])], { blob });
  expect(asked).toEqual([here, gone, here]);
  expect(messagesOf(session, "user")[0].content[2]).toMatchObject({ data: PNG, mimeType: "audio/wav" });
  expect(buildContext(session).messages[0].content.map((block) => block.type)).toEqual([
    "image",
    "text",
    "text",
    "text",
  ]);
});

it("keeps ids and the bookkeeping that carries the chain", async () => {
  const started = { type: "custom", customType: "tool_execution_start" };
  const session = await read([
    assistant([toolCall("a", "bash")]),
    started,
    toolResult("a", "bash", "1"),
    { type: "mode_change" },
  ]);
  expect(outline(session)).toEqual(["assistant: [a]", "a: 1"]);
  expect([session.leafId, session.problems]).toEqual(["e4", []]);
});

it("starts the context at the newer of a reset and a compaction", async () => {
  const compaction = {
    type: "compaction",
    summary: "",
    shortSummary: "Short",
    firstKeptEntryId: "",
    fromExtension: true,
  };
  const reset = { type: "reset_boundary" };
  const cleared = await read([user("one"), compaction, user("two"), reset, user("three")]);
  expect(outline(cleared)).toEqual([expect.stringContaining("cleared"), "user: three"]);
  const compacted = await read([user("one"), reset, user("two"), compaction, user("three")]);
  expect(outline(compacted)).toEqual(["summary: Short", "user: three"]);
  expect(compacted.entry(compacted.node("e4"))).toMatchObject({ fromHook: true, firstKeptEntryId: "e4" });
});

it("leaves the results of an aborted reply out of the context", async () => {
  const session = await read([
    assistant([toolCall("a", "bash")], { stopReason: "aborted" }),
    toolResult("a", "bash", "1"),
  ]);
  expect(outline(session)).toEqual(["assistant: [a]"]);
  expect(messagesOf(session, "toolResult")).toHaveLength(1);
});

it("counts a subagent's tokens once, and side requests too", async () => {
  const details = { usage: usage(100, 0), results: [{ id: "0-Scout" }] };
  const scout = file([
    { type: "session_init", task: "dig" },
    user("dig"),
    assistant("found", { usage: usage(100, 0) }),
  ]);
  const session = await read(
    [
      assistant([toolCall("a", "task")]),
      toolResult("a", "task", "1", { details }),
      { type: "model_usage", usage: usage(1, 1) },
    ],
    { subagents: () => [{ agentId: "0-Scout", chunks: [bytesOf(scout)] }] },
  );
  expect(sumTotals(session.entries()).tokens.total).toBe(117);
  expect(subagentsOf(session)).toMatchObject([{ toolCallId: "a" }]);
});

it("drops the account's hash, and shows no synthetic input as a prompt", async () => {
  const session = await read([
    { type: "credential_pin", hash: "feedface" },
    user([text("continue")], { synthetic: true }),
  ]);
  expect(fileOf(session)).not.toContain("feedface");
  expect(outline(session)).toEqual(["injected: continue"]);
});

it("shows a skill that the user started as their prompt", async () => {
  const skill = { customType: "skill-prompt", attribution: "user", details: { name: "review", args: "the cart" } };
  const session = await read([{ type: "custom_message", content: "Review well.", display: true, ...skill }]);
  expect(outline(session)).toEqual(["user: /skill:review the cart", "injected: Review well."]);
});

it("counts once the turns that a side job copied from its parent", async () => {
  const turn = (words) => [user(words), assistant("ok", { usage: usage(10, 0) })];
  const side = file([...turn("main"), ...turn("side")], { id: "side", parentSession: "main" });
  const session = await read(turn("main"), { subagents: () => [{ agentId: "Tan-1", chunks: [bytesOf(side)] }] });
  const prompts = subagentsOf(session)[0].entries.filter(({ message }) => message?.role === "user");
  expect([sumTotals(session.entries()).tokens.total, prompts.length]).toEqual([20, 1]);
});
