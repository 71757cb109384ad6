import { rmSync } from "node:fs";
import { join } from "node:path";
import { assistant, jsonl, sessionText, usage, user } from "@baton/test-support";
import { calcPrice } from "@pydantic/genai-prices";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { codex } from "../../session-import/test/transcripts.ts";
import { backUpSessions, blameLines, describeSession, estimateCost, reportUsage } from "../src/index.ts";
import { scratchService } from "./scratch-service.ts";

const TIME = "2026-12-01T10:00:00.000Z";
const tokens = (input_tokens, output_tokens, more = {}) => ({ input_tokens, output_tokens, ...more });

const claudeRecords = (sessionId, cwd, replies, fields = {}) =>
  jsonl(
    replies.flatMap(({ content = [{ type: "text", text: "ok" }], result = "Go", ...message }, at) => {
      const name = `${sessionId}${fields.agentId ?? ""}${at}`;
      const common = { sessionId, cwd, timestamp: TIME, ...fields };
      const parentUuid = at ? `a${name.slice(0, -String(at).length)}${at - 1}` : null;
      const reply = { id: `msg_0123456789abcdef${name}`, content, ...message };
      return [
        { ...common, type: "user", uuid: `u${name}`, parentUuid, message: { content: result } },
        { ...common, type: "assistant", uuid: `a${name}`, parentUuid: `u${name}`, message: reply },
      ];
    }),
  );

/** What the index and the opened session say, which must be the same. */
async function totalOf(name, text, key) {
  const { service, write } = scratchService();
  write(name, text);
  const { total } = await reportUsage(service);
  expect((await describeSession(service, key)).cost.cost).toBeCloseTo(total.cost, 9);
  return total;
}
const ofClaude = (...replies) =>
  totalOf(".claude/projects/p/c.jsonl", claudeRecords("c", "/srv", replies), { agent: "claude-code", id: "c" });

it("prices a history as the price library prices each of its requests", async () => {
  const size = fc.constantFrom(900, 99_999, 100_000, 100_001, 128_001, 200_000, 200_001, 272_001);
  const model = fc.constantFrom("claude-haiku-5-5", "claude-sonnet-4-5", "gpt-5.4", "gemini-2.5-pro");
  const property = fc.asyncProperty(
    fc.array(fc.tuple(model, size, fc.nat(800)), { minLength: 2 }),
    async (requests) => {
      const replies = requests.map(([model, size, cached]) => ({
        model,
        usage: tokens(size - cached, 700, { cache_read_input_tokens: cached }),
      }));
      const each = requests.map(([model, size, cached]) => {
        const counts = tokens(size, 700, { cache_read_tokens: cached });
        return calcPrice(counts, model, { timestamp: new Date(TIME) }).total_price;
      });
      expect((await ofClaude(...replies)).cost).toBeCloseTo(
        each.reduce((a, b) => a + b),
        9,
      );
    },
  );
  await fc.assert(property, { numRuns: 15 });
});

describe("a Claude reply's iterations", () => {
  const reply = (top, iterations) => ({ model: "claude-sonnet-4-5", usage: { ...top, iterations } });
  const [own, advice] = [tokens(1000, 100), tokens(20_000, 400, { type: "advisor_message", model: "claude-opus-4-5" })];

  it.each([
    ["one that repeats the counts", own, [{ ...own, type: "message" }], [1000, 100, 0.0045]],
    ["an advisor's, at its own model's price", own, [{ ...own, type: "message" }, advice], [21_000, 500, 0.1145]],
    ["an advisor's alone", own, [advice], [21_000, 500, 0.1145]],
    ["a compaction's", own, [tokens(9000, 1000, { type: "compaction" }), own], [10_000, 1100, 0.0465]],
    [
      "two below a price step that their sum is above",
      tokens(300_000, 0),
      [tokens(150_000, 0), tokens(150_000, 0)],
      [300_000, 0, 0.9],
    ],
    [
      "a model that declined at once",
      own,
      [tokens(1000, 0, { type: "message", model: "claude-opus-4-5" }), { ...own, type: "fallback_message" }],
      [1000, 100, 0.0045],
    ],
  ])("%s", async (_, top, iterations, [input, output, cost]) => {
    expect(await ofClaude(reply(top, iterations))).toMatchObject({ input, output, cost: expect.closeTo(cost, 9) });
  });
});

it.each([
  ["claude-opus-4-6", 6],
  ["claude-opus-4-8", 2],
  ["claude-opus-5-5", 2],
])("prices fast mode on %s at %d times the usual", async (model, factor) => {
  const costAt = async (speed) => (await ofClaude({ model, usage: tokens(5000, 500, { speed }) })).cost;
  expect(await costAt("fast")).toBeCloseTo(factor * (await costAt("standard")), 9);
});

it("prices Codex's requests by the service tier that was set at the time", async () => {
  const event = (payload) => ({ timestamp: TIME, type: "event_msg", payload });
  const turn = (service_tier, count) => [
    event({ type: "thread_settings_applied", thread_settings: { model: "gpt-5.4", service_tier } }),
    codex.input("Go"),
    codex.reply("ok"),
    event({ type: "token_count", info: { last_token_usage: tokens(100_000, 0), total_token_usage: tokens(count, 0) } }),
  ];
  const records = [codex.meta({ id: "t1" }), ...turn("priority", 1), ...turn("default", 2), ...turn("flex", 3)];
  const total = await totalOf(".codex/sessions/2026/12/01/rollout-t1.jsonl", jsonl(records), {
    agent: "codex",
    id: "t1",
  });
  expect(total.cost).toBeCloseTo(0.5 + 0.25 + 0.125, 9);
});

it("prices a router's reply as the model that answered", async () => {
  const routed = { provider: "openrouter", model: "openrouter/auto", responseModel: "anthropic/claude-sonnet-4.5" };
  const reply = assistant("ok", { ...routed, usage: { ...usage(100_000, 0), cost: undefined } });
  const text = sessionText([user("Go"), reply], { id: "p1" });
  expect((await totalOf(".pi/agent/sessions/p/s_p1.jsonl", text, { agent: "pi", id: "p1" })).cost).toBeCloseTo(0.3, 9);
});

describe("Copilot CLI", () => {
  const counts = (times) => ({ inputTokens: 150_000 * times, outputTokens: 1000 * times, cacheReadTokens: 0 });
  const request = (at) => ["session.usage_record", { usage: { model: "gpt-5.4", apiCallId: `r${at}`, ...counts(1) } }];
  const reply = (at, more) => ["assistant.message", { model: "gpt-5.4", content: "ok", apiCallId: `r${at}`, ...more }];
  const quit = (count) => [
    "session.shutdown",
    { modelMetrics: { "gpt-5.4": { requests: { count }, usage: counts(count) } } },
  ];
  const withOutput = { outputTokens: 1000 };

  it.each([
    ["from the totals at its end", [reply(1, withOutput), reply(2, withOutput), quit(2)]],
    ["from each request, if it was killed", [request(1), reply(1), request(2), reply(2)]],
    ["once where both are there", [request(1), reply(1, withOutput), request(2), reply(2, withOutput), quit(2)]],
    ["after a resume that goes on from its totals", [request(1), reply(1), quit(1), request(2), reply(2), quit(2)]],
    ["after a resume that starts them again", [reply(1, withOutput), quit(1), request(2), reply(2), quit(1)]],
  ])("counts two requests below the price step %s", async (_, events) => {
    const all = [
      ["session.start", { sessionId: "s1", context: { cwd: "/srv" } }],
      ["user.message", { content: "Go" }],
      ...events,
    ];
    const text = jsonl(
      all.map(([type, data], at) => ({
        type,
        data,
        id: `e${at}`,
        timestamp: new Date(Date.parse(TIME) + at).toISOString(),
      })),
    );
    const total = await totalOf(".copilot/session-state/s1/events.jsonl", text, { agent: "copilot", id: "s1" });
    expect(total).toMatchObject({ input: 300_000, output: 2000, cost: expect.closeTo(0.78, 9) });
  });
});

it.each([
  ["anthropic", "us.anthropic.claude-sonnet-4-5-20250929-v1:0", 0.33],
  ["amazon-bedrock", "global.anthropic.claude-sonnet-4-5-20250929-v1:0", 0.3],
  ["anthropic", "arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-haiku-4-5-20251001-v1:0", 0.11],
  ["anthropic", "claude-sonnet-4-5@20250929", 0.3],
  ["google-vertex-anthropic", "claude-opus-4-5@20251101", 0.5],
  ["github-copilot", "claude-sonnet-4.5", 0.3],
  ["github-copilot", "gpt-4.1", 0.2],
  ["github-copilot", "claude-opus-4.6-fast", 3],
  ["my-gateway", "anthropic/claude-opus-4-5", 0.5],
  ["ollama", "deepseek-chat", 0],
  ["local", "gpt-4o", 0],
  ["lmstudio", "openai/gpt-oss-20b", 0],
  ["anthropic", "qwen3-coder:30b", 0],
  ["openrouter", "anthropic/claude-opus-4.5:free", 0],
  ["opencode", "deepseek-v4-flash-free", 0],
  ["ollama", "gpt-oss:120b-cloud", null],
  ["local-proxy", "claude-sonnet-4-5", 0.3],
  ["my-cloud", "claude-sonnet-4-5", 0.3],
  ["mistral", "codestral:latest", null],
  ["anthropic", "openai/gpt-oss-20b", null],
  ["my-gpu", "deepseek-chat", null],
])("prices 100,000 tokens to %s's %s at %s", async (provider, model, cost) => {
  const charge = {
    provider,
    model,
    time: Date.parse(TIME),
    input: 1e5,
    output: 0,
    cacheRead: 0,
    cacheWrite: 0,
    cacheWrite1h: 0,
  };
  expect(await estimateCost([charge])).toEqual({
    cost: cost ? expect.closeTo(cost, 9) : cost,
    estimated: Boolean(cost),
    unpriced: cost === null ? [model] : [],
  });
});

it("counts the same from the archive as live: every kind of subagent, and a second file with one id", async () => {
  const { service, write, home, cwd } = scratchService();
  const reply = (input) => [{ model: "claude-sonnet-4-5", usage: tokens(input, 0) }];
  const side = (agentId) => ({ isSidechain: true, agentId });
  write(".claude/projects/p/c.jsonl", claudeRecords("c", cwd, reply(1)));
  write(".claude/projects/p/c/subagents/agent-a.jsonl", claudeRecords("c", cwd, reply(10), side("a")));
  write(".claude/projects/p/c/subagents/workflows/w/agent-b.jsonl", claudeRecords("c", cwd, reply(100), side("b")));
  write(".claude/projects/p/agent-d.jsonl", claudeRecords("c", cwd, reply(1000), side("d")));
  write(
    ".claude/projects/old/c.jsonl",
    claudeRecords("c", cwd, reply(10_000), { agentId: "" }).replaceAll("abcdefc0", "other"),
  );
  const own = (id, input) => sessionText([user("Go"), assistant(id, { usage: usage(input, 0) })], { id, cwd });
  write(".xcsh/agent/sessions/p/2026_n.jsonl", own("n", 100_000));
  write(".xcsh/agent/sessions/p/2026_n/Task.jsonl", own("task", 1_000_000));
  const live = await reportUsage(service, { by: "session" });
  await backUpSessions(service);
  for (const store of [".claude", ".xcsh/agent/sessions"]) rmSync(join(home, store), { recursive: true });
  expect([live.total.input, (await reportUsage(service, { by: "session" })).rows]).toEqual([1_111_111, live.rows]);
});

it("leaves usage and blame with the agent that did the work, whatever Baton's copy adds", async () => {
  const { service, write, cwd, store, import: importSession } = scratchService();
  const code = "export const retryDelay = (attempt) => Math.min(250 * 2 ** attempt, 8000);\n";
  const call = {
    type: "tool_use",
    id: "w",
    name: "Write",
    input: { file_path: write("project/a.js", code), content: code },
  };
  const result = [{ type: "tool_result", tool_use_id: "w", content: "ok" }];
  const replies = [
    { model: "m", usage: tokens(700, 0), content: [call] },
    { model: "m", usage: tokens(0, 0), result },
  ];
  const original = write(".claude/projects/p/c.jsonl", claudeRecords("c", cwd, replies));
  await importSession(original);
  const bySource = async (source?) =>
    Object.fromEntries(
      (await reportUsage(service, { by: "source", source })).rows.map(({ key, input }) => [key, input]),
    );
  const log = await store.open([...store.list()][0].path);
  log.append({ type: "session_info", name: "Named" });
  expect([await bySource(), await bySource("claude-code")]).toEqual(Array(2).fill({ "claude-code": 700 }));
  log.append(assistant("More", { usage: usage(30, 0) }));
  log.close();
  expect([await bySource(), await bySource("baton")]).toEqual([{ "claude-code": 700, baton: 30 }, { baton: 30 }]);
  for (const remove of [() => {}, () => rmSync(original)]) {
    remove();
    expect((await blameLines(service, { file: "a.js" })).rows).toMatchObject([{ id: "c", source: "claude-code" }]);
    expect((await bySource())["claude-code"]).toBeGreaterThanOrEqual(700);
  }
});
