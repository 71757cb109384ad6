import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { assistant, jsonl, scratchDir, sessionText, user } from "@baton/test-support";
import { calcPrice } from "@pydantic/genai-prices";
import { expect, it, onTestFinished, vi } from "vitest";
import { codex } from "../../session-import/test/transcripts.ts";
import { createService, estimateCost, reportUsage } from "../src/index.ts";

const SONNET = "claude-sonnet-4-5-20250929";

function history() {
  const home = scratchDir();
  const write = (name, text) => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  };
  const records = (sessionId, replies, fields) =>
    replies.flatMap(({ id, time = "2026-03-01T09:00:00Z", model = SONNET, input = 1000, output = 100 }, at) => {
      const common = { sessionId, cwd: `/srv/${sessionId}`, timestamp: time, ...fields };
      const usage = { input_tokens: input, output_tokens: output };
      const message = { id: `msg_0123456789abcdef${id}`, model, content: [{ type: "text", text: id }], usage };
      const parentUuid = at ? `a${replies[at - 1].id}` : null;
      return [
        { ...common, type: "user", uuid: `u${id}`, parentUuid, message: { content: `Prompt ${id}` } },
        { ...common, type: "assistant", uuid: `a${id}`, parentUuid: `u${id}`, message },
      ];
    });
  const service = createService({ home, cwd: home });
  return {
    claude: (id, replies) => write(`.claude/projects/p/${id}.jsonl`, jsonl(records(id, replies))),
    subagent: (id, replies) =>
      write(`.claude/projects/p/${id}/subagents/agent-a1.jsonl`, jsonl(records(id, replies, { isSidechain: true }))),
    native: (id, bodies, fields) => write(`.xcsh/agent/sessions/p/${id}.jsonl`, sessionText(bodies, { id, ...fields })),
    write,
    report: (options) => reportUsage(service, options),
  };
}

const column = ({ rows }, name) => Object.fromEntries(rows.map((row) => [row.key, row[name]]));

it("counts a reply once, for the session that had it first, and counts subagents", async () => {
  const { claude, subagent, native, report } = history();
  claude("first", [{ id: "1" }, { id: "2" }]);
  subagent("first", [{ id: "2" }, { id: "3", input: 7 }]);
  claude("fork", [{ id: "1" }, { id: "2", output: 6 }, { id: "4", input: 50, time: "2026-03-02T09:00:00Z" }]);
  native("own", [user("a"), assistant("b")]);
  native("a-fork", [user("a"), assistant("b"), user("c"), assistant("d"), assistant("e")], { parentSession: "own" });
  expect(column(await report({ by: "session" }), "input")).toEqual({ first: 2007, fork: 50, own: 10, "a-fork": 20 });
  expect((await report({ cwd: "/srv/fork", all: false })).total).toMatchObject({ input: 50, output: 100 });
  expect(column(await report({ by: "source" }), "estimated")).toEqual({ baton: false, "claude-code": true });
  expect((await report({ source: "baton" })).total.cost).toBeCloseTo(0.03);
});

it("counts a subagent's own file once, with its parent or without one", async () => {
  const { write, report } = history();
  const [parent, named, stray] = [1, 2, 3].map((n) => `0199000${n}-0000-7000-8000-000000000000`);
  const rollout = (id, input, fields, work = []) => {
    const turn = [
      ...codex.prompt(id),
      ...work,
      ...codex.reply(id),
      codex.tokens(input + 1, { input_tokens: input, output_tokens: 1 }),
    ];
    write(
      `.codex/sessions/2026/03/01/rollout-t-${id}.jsonl`,
      jsonl([codex.meta({ id, ...fields }), codex.settings(), ...turn]),
    );
  };
  rollout(parent, 100, {}, [
    codex.call("c1", "spawn_agent", {}),
    codex.output("c1", JSON.stringify({ agent_id: named })),
  ]);
  rollout(named, 20, { source: { subagent: { thread_spawn: { parent_thread_id: parent } } } });
  rollout(stray, 3, { source: { subagent: "review" } });
  expect(column(await report({ by: "session", source: "codex" }), "input")).toEqual({ [parent]: 120, [stray]: 3 });
});

it("keeps replies apart that only share a local server's short id", async () => {
  const { native, report } = history();
  native("a", [user("a"), assistant("x", { responseId: "chatcmpl-7", usage: { input: 1, output: 1 } })]);
  native("b", [user("a"), assistant("y", { responseId: "chatcmpl-7", usage: { input: 2, output: 1 } })]);
  expect((await report()).total.input).toBe(3);
});

it("goes by local days, and applies a period or a model to replies rather than sessions", async () => {
  vi.stubEnv("TZ", "Asia/Kathmandu");
  onTestFinished(() => vi.unstubAllEnvs());
  const { claude, report } = history();
  claude("s", [
    { id: "1", time: "2026-02-28T18:14:59Z", input: 1 },
    { id: "2", time: "2026-02-28T18:15:00Z", input: 2 },
    { id: "3", time: "2026-03-02T09:00:00Z", input: 4, model: "claude-haiku-4-5" },
  ]);
  expect(column(await report(), "input")).toEqual({ "2026-02-28": 1, "2026-03-01": 2, "2026-03-02": 4 });
  expect(column(await report({ by: "week" }), "input")).toEqual({ "2026-02-23": 3, "2026-03-02": 4 });
  expect(column(await report({ by: "month", limit: 1 }), "input")).toEqual({ "2026-03": 6 });
  const period = { since: "2026-03-01", until: "2026-03-01" };
  expect((await report(period)).total.input).toBe(2);
  expect((await report({ model: "HAIKU" })).total.input).toBe(4);
});

it("names a model without a price, and prices a long prompt apart from its neighbours", async () => {
  const { claude, report } = history();
  claude("s", [
    { id: "1", input: 150_000, output: 0 },
    { id: "2", input: 150_000, output: 0 },
    { id: "3", input: 250_000, output: 0 },
    { id: "4", model: "home-made-9b" },
  ]);
  const byModel = await report({ by: "model" });
  expect(column(byModel, "cost")).toEqual({ [SONNET]: expect.closeTo(0.9 + 1.5), "home-made-9b": null });
  expect(byModel.total).toMatchObject({ estimated: true, unpriced: ["home-made-9b"] });
});

it.each([
  ["anthropic", SONNET, "2026-03-01T09:00:00Z"],
  ["anthropic", "claude-opus-4-6", "2026-03-01T09:00:00Z"],
  ["anthropic", "claude-opus-4-6", "2026-04-01T09:00:00Z"],
  ["openai", "gpt-5.4", "2026-04-01T09:00:00Z"],
  ["google", "gemini-2.5-pro", "2026-04-01T09:00:00Z"],
  ["deepseek", "deepseek-chat", "2026-04-01T09:00:00Z"],
  ["deepseek", "deepseek-chat", "2026-04-01T20:00:00Z"],
])("prices %s/%s at %s as the price library does", async (provider, model, time) => {
  for (const cacheRead of [5000, 300_000]) {
    const tokens = { input: 100, output: 700, cacheRead, cacheWrite: 3000, cacheWrite1h: 1000 };
    const { cost } = await estimateCost([{ provider, model, time: Date.parse(time), ...tokens }]);
    const usage = { input_tokens: 3100 + cacheRead, output_tokens: 700, cache_read_tokens: cacheRead };
    const written = { cache_write_tokens: 3000, cache_write_1h_tokens: 1000 };
    const expected = calcPrice({ ...usage, ...written }, model, { providerId: provider, timestamp: new Date(time) });
    expect(cost).toBeCloseTo(expected.total_price, 9);
  }
});
