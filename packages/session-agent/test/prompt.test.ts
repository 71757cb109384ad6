import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { piContext, scratchDir } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { startAgent } from "./harness.ts";
import { call, historyOf, mockModel, PROTOCOLS, refusal, systemOf, toolsOf } from "./mock-model.ts";

const slowly = (content) => ({ content, options: { latency: 30 } });

describe.each(PROTOCOLS)("over the %s protocol", (protocol) => {
  it("streams thinking and text, runs the tool loop and records what pi reads back", async () => {
    const mock = await mockModel(call("bash", { command: "echo hi" }), { content: "It said hi.", reasoning: "Easy." });
    const agent = await startAgent(mock, { protocol, defaults: { thinkingLevel: "low" } });
    expect(await agent.session.prompt("greet")).toEqual({ status: "done", reply: "It said hi." });

    expect(historyOf(mock.requests[1])).toEqual(["user: greet", "call: bash", "result: hi"]);
    const streamed = (type) => agent.heard.flatMap((event) => (event.type === type ? event.delta : [])).join("");
    expect([streamed("thinking"), streamed("text"), streamed("tool-output")]).toEqual(["Easy.", "It said hi.", "hi\n"]);
    const { provider, modelId } = agent.session.model;
    expect(agent.entries()[0]).toMatchObject({ provider, modelId, model: `${provider}/${modelId}` });
    const pi = piContext(readFileSync(agent.runtime.log.file, "utf8"));
    expect(pi.messages.map((one) => one.role)).toEqual(["system", "user", "assistant", "toolResult", "assistant"]);
    expect(pi.messages).toEqual(agent.session.messages.map((item) => item.message));
    expect(pi.thinkingLevel).toBe("low");
    expect(pi.messages.at(-1).usage.cost.total).toBeTypeOf("number");
  });

  it("records the partial reply on abort, and leaves it out of the next request", async () => {
    const mock = await mockModel(slowly("one two three ".repeat(50)));
    const agent = await startAgent(mock, { protocol });
    const running = agent.session.prompt("count");
    await agent.next("text");
    await agent.session.abort();
    expect(agent.entries().at(-1).message).toMatchObject({ stopReason: "aborted", usage: { cost: {} } });
    expect(await running).toEqual({ status: "aborted", reply: expect.stringMatching(/^one two/) });
    await agent.session.prompt("never mind");
    expect(historyOf(mock.requests[1])).toEqual(["user: count", "user: never mind"]);
  });

  it("retries 429, 5xx and a broken stream, and records only the reply that came", async () => {
    const broken = { content: "x".repeat(200), options: { latency: 5, truncateAfterChunks: 5 } };
    const mock = await mockModel(broken, refusal(429, "Slow down"), refusal(529, "Busy"), "at last");
    const agent = await startAgent(mock, { protocol });
    expect(await agent.session.prompt("go")).toEqual({ status: "done", reply: "at last" });
    expect(agent.notices()).toEqual([
      expect.stringMatching(/broke off: .* \(retry 1 of 5 in 1 s\)$/),
      expect.stringMatching(/limiting requests \(429\): Slow down \(retry 2 of 5 in 0 s\)$/),
      expect.stringMatching(/error \(529\): Busy \(retry 3 of 5/),
    ]);
    expect(mock.requests.map(historyOf)).toEqual(Array(4).fill(["user: go"]));
    expect(agent.entries().filter((entry) => entry.message?.role === "assistant")).toHaveLength(1);
  });

  it("gives up after five retries, and keeps the prompt", async () => {
    const mock = await mockModel(...Array(6).fill(refusal(500, "Boom")));
    const agent = await startAgent(mock, { protocol });
    const { status, error } = await agent.session.prompt("precious");
    expect([status, mock.requests.length]).toEqual(["failed", 6]);
    expect(error).toMatch(/^.*\(500\): Boom\nThe prompt is saved.*$/);
    await agent.session.prompt("again");
    expect(historyOf(mock.requests[6])).toEqual(["user: precious", "user: again"]);
  });

  it("names the variable of a refused key, and does not retry", async () => {
    const mock = await mockModel(refusal(401, "Key 503 is invalid"));
    const { error } = await (await startAgent(mock, { protocol })).session.prompt("go");
    const variable = protocol === "openai" ? "BATON_API_KEY" : "ANTHROPIC_API_KEY";
    expect(error).toContain(`refused the key (401): Key 503 is invalid\nCheck ${variable}.`);
    expect(mock.requests).toHaveLength(1);
  });
});

it("stops waiting for a retry on abort, and does not wait longer than a minute", async () => {
  const mock = await mockModel(...["50", "3600"].map((wait) => refusal(429, "Later", { "retry-after": wait })));
  const agent = await startAgent(mock);
  const running = agent.session.prompt("go");
  await agent.next("notice");
  await agent.session.abort();
  expect((await running).status).toBe("aborted");
  expect((await agent.session.prompt("go")).error).toMatch(/Wait 60 minutes, or: \/handoff/);
  expect(mock.requests).toHaveLength(2);
});

it("records nothing without a model, and still runs shell commands", async () => {
  const agent = await startAgent(undefined);
  await expect(agent.session.prompt("hi")).rejects.toMatchObject({
    code: "no-model",
    message: expect.stringContaining("ANTHROPIC_API_KEY"),
  });
  expect([agent.entries(), agent.runtime.log.persisted]).toEqual([[], false]);
  expect(await agent.session.runShell("echo hi; exit 3", { excludeFromContext: false })).toMatchObject({
    output: "hi\n",
    exitCode: 3,
  });
});

it("sends ! output to the model, and !! output never", async () => {
  const mock = await mockModel();
  const { session } = await startAgent(mock);
  await session.runShell("echo shown", { excludeFromContext: false });
  await session.runShell("echo hidden", { excludeFromContext: true });
  await session.prompt("so?");
  expect(historyOf(mock.requests[0])).toEqual([expect.stringContaining("Output:\nshown"), "user: so?"]);
});

it("delivers each queue at its own moment", async () => {
  const mock = await mockModel(call("bash", { command: "echo done" }), "steered", "first", "second", "last");
  const agent = await startAgent(mock);
  const running = agent.session.prompt("work");
  await new Promise(setImmediate);
  agent.session.nextTurn("aside");
  agent.session.followUp("then a");
  agent.session.followUp("then b");
  agent.session.steer("wait");
  await expect(agent.session.prompt("meanwhile")).rejects.toMatchObject({ code: "busy" });
  await running;
  expect(agent.session.queued).toEqual([{ queue: "nextTurn", text: "aside" }]);
  await agent.session.prompt("more");
  expect(historyOf(mock.requests.at(-1)).join(" | ")).toBe(
    "user: work | call: bash | result: done | user: wait | assistant: steered | user: then a | assistant: first | " +
      "user: then b | assistant: second | user: aside | user: more",
  );
});

it("puts the repository's AGENTS.md files into the system prompt, and none from above it", async () => {
  const outside = scratchDir();
  const root = join(outside, "repo");
  for (const folder of [".git", "project"]) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(outside, "AGENTS.md"), "From outside");
  writeFileSync(join(root, "AGENTS.md"), "\uFEFFUse tabs");
  writeFileSync(join(root, "project/AGENTS.md"), "Test first");
  const mock = await mockModel();
  const { session } = await startAgent(mock, { root });
  await session.prompt("hi");
  expect(systemOf(mock.requests[0])).toBe(session.system.systemPrompt);
  expect(session.system.systemPrompt).toMatch(/\n\nUse tabs.*Test first/s);
  expect(session.system.systemPrompt).not.toContain("From outside");
});

it("reads CLAUDE.md, a repeated text once, and in a folder with an override that alone", async () => {
  const root = scratchDir();
  for (const folder of [".git", ".claude", "project"]) mkdirSync(join(root, folder));
  const files = {
    "AGENTS.md": "Rule: shared",
    "CLAUDE.md": "Rule: shared\n",
    ".claude/CLAUDE.md": "Rule: claude",
    "CLAUDE.local.md": "Rule: mine",
    "project/AGENTS.override.md": "Rule: override",
    "project/AGENTS.md": "Rule: replaced",
    "project/CLAUDE.md": "Rule: replaced too",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  const { session } = await startAgent(undefined, { root });
  expect(session.system.systemPrompt.match(/(?<=Rule: ).*/g)).toEqual(["shared", "claude", "mine", "override"]);
});

it("offers and runs only the allowed tools", async () => {
  const mock = await mockModel(call("bash", { command: "echo ran" }));
  await (await startAgent(mock, { allowedTools: ["read"] })).session.prompt("go");
  expect(toolsOf(mock.requests[0])).toEqual(["read"]);
  expect(historyOf(mock.requests[1]).at(-1)).toBe("result: Tool bash not found");
  await expect(startAgent(mock, { allowedTools: ["raed"] })).rejects.toMatchObject({ code: "unknown-tool" });
});

it("does not run a call from a reply that was cut off", async () => {
  const mock = await mockModel({ ...call("bash", { command: "echo ran" }), finishReason: "length" });
  await (await startAgent(mock)).session.prompt("go");
  expect(historyOf(mock.requests[1]).at(-1)).toMatch(/^result: Not run/);
});
