import { readFileSync } from "node:fs";
import { assistant, bash, piContext, sessionText, toolCall, toolResult, usage, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { startAgent } from "./harness.ts";
import { call, expectValid, historyOf, mockModel, PROTOCOLS, refusal, systemOf } from "./mock-model.ts";

const isSummary = (request) => systemOf(request).startsWith("You summarise");
const sizeOf = (request) => JSON.stringify(request.body).length / 4;
const OVERFLOW = {
  openai: refusal(400, "This model's maximum context length is 8192 tokens. Please reduce the length."),
  anthropic: refusal(400, "prompt is too long: 213462 tokens > 200000 maximum"),
};

/** Each turn takes about 500 tokens. */
const turns = (count) =>
  Array.from({ length: count }, (_, turn) => [
    user(`prompt ${turn};`),
    assistant([toolCall(`c${turn}`, "bash", { command: "ls" })]),
    toolResult(`c${turn}`, "bash", "word ".repeat(380)),
    assistant(`reply ${turn}`),
  ]).flat();

async function summarisingMock(...script) {
  const mock = await mockModel(...script);
  mock.fallback = (request) => (isSummary(request) ? `summary ${mock.requests.length}` : "ok");
  return mock;
}

describe.each(PROTOCOLS)("over the %s protocol", (protocol) => {
  it("compacts on request, keeping the last turn and the todo list, as pi reads it too", async () => {
    const todos = [{ content: "ship", status: "in_progress" }];
    const mock = await summarisingMock(call("todo", { todos }), "planned", "fine");
    const agent = await startAgent(mock, { protocol });
    await agent.session.prompt("plan");
    await agent.session.runShell("echo private", { excludeFromContext: true });
    await agent.session.prompt("and?");
    expect((await agent.session.compact("mind the plan")).tokensBefore).toBeGreaterThan(100);
    expect(historyOf(mock.requests[3])[0]).toMatch(/\[user\]\nplan.*planned.*mind the plan$/s);
    expect(JSON.stringify(mock.requests)).not.toContain("private");

    const { file } = agent.runtime.log;
    expect(piContext(readFileSync(file, "utf8")).messages).toEqual(agent.session.messages.map((item) => item.message));
    await agent.runtime.close();
    const resumed = await startAgent(mock, { protocol, file, root: agent.root });
    expect(resumed.session.todos).toEqual(todos);
    await resumed.session.prompt("next");
    expect(historyOf(mock.requests[4])).toEqual([
      expect.stringMatching(/summary 4\n\nTodo list:\n- \[in_progress\] ship$/),
      "user: and?",
      "assistant: fine",
      "user: next",
    ]);
    expect(
      resumed
        .entries()
        .slice(-3)
        .map((entry) => entry.type),
    ).toEqual(["compaction", "message", "message"]);
  });

  it("compacts on an overflow error and asks again", async () => {
    const mock = await summarisingMock(OVERFLOW[protocol]);
    const agent = await startAgent(mock, { protocol, text: sessionText(turns(20)) });
    expect(await agent.session.prompt("go on")).toEqual({ status: "done", reply: "ok" });
    expect(sizeOf(mock.requests.at(-1))).toBeLessThan(sizeOf(mock.requests[0]) / 2);
    expect(historyOf(mock.requests.at(-1)).at(-1)).toBe("user: go on");
    expectValid(mock.requests.at(-1));
  });
});

it("summarises a history larger than the window in parts that fit, missing no turn", async () => {
  const mock = await summarisingMock();
  const agent = await startAgent(mock, { contextWindow: 8000, text: sessionText(turns(40)) });
  await agent.session.prompt("go on");
  expect(Math.max(...mock.requests.map(sizeOf))).toBeLessThan(6000);
  expect(JSON.stringify(mock.requests).match(/prompt \d+;/g)).toEqual(
    Array.from({ length: 40 }, (_, n) => `prompt ${n};`),
  );
  for (const [index, request] of mock.requests.entries()) {
    if (index > 0) expect(historyOf(request)[0]).toContain(`summary ${index}`);
  }
  expectValid(mock.requests.at(-1));
  expect(agent.notices()).toEqual([expect.stringContaining("was compacted")]);
});

it("bounds the requests for a vast history, and says what it skimmed", async () => {
  const mock = await summarisingMock();
  const agent = await startAgent(mock, { contextWindow: 4000, text: sessionText(turns(200)) });
  await agent.session.prompt("go on");
  expect(mock.requests.filter(isSummary)).toHaveLength(9);
  expect(historyOf(mock.requests[0])[0]).toContain("prompt 0;");
  expect(agent.notices()[0]).toMatch(/^The oldest \d+ entries/);
});

it("finds a size that fits when the window is not known", async () => {
  const mock = await mockModel();
  mock.fallback = (request) => (sizeOf(request) > 5000 ? OVERFLOW.openai : "ok");
  const agent = await startAgent(mock, { text: sessionText(turns(60)) });
  expect(await agent.session.prompt("go on")).toEqual({ status: "done", reply: "ok" });
});

it("goes by the model's own count when that is higher, but not once compacted", async () => {
  const mock = await summarisingMock();
  const counted = assistant("big", { provider: "local", model: "mock", usage: usage(7500) });
  const { session } = await startAgent(mock, { contextWindow: 8000, text: sessionText([...turns(8), counted]) });
  expect(session.contextUse).toEqual({ tokens: 7505, contextWindow: 8000 });
  await session.prompt("one");
  await session.prompt("two");
  expect(mock.requests.map(isSummary)).toEqual([true, false, false]);
});

it("compacts between the tool calls of one run", async () => {
  const mock = await summarisingMock(call("bash", { command: "seq 1 1900; seq 1 1900 | xargs" }));
  const agent = await startAgent(mock, { contextWindow: 4000 });
  expect((await agent.session.prompt("count")).status).toBe("done");
  expect(mock.requests.map(isSummary)).toEqual([false, true, false]);
  expect(historyOf(mock.requests[2])).toEqual([expect.stringContaining("summary 2")]);
});

it("compacts first when older entries were too many to load", async () => {
  const mock = await summarisingMock();
  const { session } = await startAgent(mock, { text: sessionText(turns(3)) });
  session.replaceMessages({ messages: session.messages.slice(2), omittedEntries: 2 });
  await session.prompt("go on");
  expect(mock.requests.map(isSummary)).toEqual([true, false]);
  expectValid(mock.requests[1]);
});

it("says so when one prompt is too large, and works with the next", async () => {
  const mock = await summarisingMock(OVERFLOW.openai);
  const { session } = await startAgent(mock, { contextWindow: 4000 });
  expect((await session.prompt("word ".repeat(9000))).error).toContain("does not fit local/mock");
  expect((await session.prompt("shorter")).status).toBe("done");
  expect(Math.max(...mock.requests.slice(1).map(sizeOf))).toBeLessThan(3000);
});

it("changes nothing if the summary fails, is empty or is aborted", async () => {
  const mock = await mockModel(refusal(400, "No"), " ", { content: "slow ".repeat(99), options: { latency: 50 } });
  const stored = sessionText(turns(3));
  const agent = await startAgent(mock, { text: stored });
  await expect(agent.session.compact()).rejects.toThrow(/^Compaction failed: .*No\nThe history is unchanged/);
  await expect(agent.session.compact()).rejects.toThrow("the model wrote no summary");
  const running = agent.session.compact();
  await expect.poll(() => mock.requests.length).toBe(3);
  await agent.session.abort();
  expect(await running).toBeUndefined();
  expect(readFileSync(agent.runtime.log.file, "utf8")).toBe(stored);
});

it("has nothing to compact in a session that the model has not seen", async () => {
  const text = sessionText([bash("ls", "", { excludeFromContext: true })]);
  const { session } = await startAgent(await mockModel(), { text });
  await expect(session.compact()).rejects.toMatchObject({ code: "nothing-to-compact" });
});
