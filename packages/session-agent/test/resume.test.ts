import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildContext, replaySystemMessages, requestHistory } from "@baton/session-format";
import { createMemoryLog } from "@baton/session-store";
import {
  assistant,
  corpusDir,
  describeWith,
  jsonl,
  message,
  sessionText,
  text,
  toolCall,
  toolResult,
  user,
} from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { startAgent } from "./harness.ts";
import { call, expectValid, historyOf, mockModel, PROTOCOLS, systemOf, toolsOf } from "./mock-model.ts";

const PNG = Buffer.from("\x89PNG\r\n\x1a\n0000", "latin1").toString("base64");
const image = (data, mimeType) => ({ type: "image", data, mimeType });
const todos = (...names) => names.map((content) => ({ content, status: "pending" }));

describe.each(PROTOCOLS)("over the %s protocol", (protocol) => {
  it("makes a valid request from every role, foreign ids, orphans and unanswered calls", async () => {
    const mock = await mockModel();
    const stored = sessionText([
      assistant("I was cut off from my prompt"),
      toolResult("gone", "Read", "orphan"),
      message("developer", { content: "be brief" }),
      message("pythonExecution", { code: "1+1", output: "2", exitCode: 0 }),
      message("pythonExecution", { code: "secret", output: "", excludeFromContext: true }),
      message("fileMention", { files: [{ path: "a.txt", content: "A" }] }),
      message("hologram", { frames: [] }),
      user(null),
      user([text(" "), image("blob:sha256:00", "image/png"), image("JVBERi0xLjQK", "application/pdf")]),
      assistant([toolCall(`fc_${"x".repeat(90)}|1`, "mcp.web:search"), toolCall(`fc_${"x".repeat(90)}|2`, "Bash")]),
      { type: "custom_message", customType: "note", content: "in between", display: true },
      toolResult(`fc_${"x".repeat(90)}|2`, "Bash", ""),
      assistant([toolCall("half", "bash")], { stopReason: "aborted" }),
      assistant([{ type: "thinking", thinking: "only thought" }]),
      assistant([toolCall("same", "read")], { usage: undefined }),
      toolResult("same", "read", "first"),
      assistant([toolCall("same", "read")]),
      toolResult("same", "read", "second"),
    ]);
    const { session } = await startAgent(mock, { protocol, text: stored });
    expect((await session.prompt("go on")).status).toBe("done");
    expect(expectValid(mock.requests[0])).toBe(4);
    expect(historyOf(mock.requests[0]).join("\n").replaceAll("\nuser: ", "\n")).toBe(
      [
        "user: (The start of this conversation is missing.)",
        "assistant: I was cut off from my prompt",
        "Result of an earlier Read call:\norphan",
        "be brief",
        "The user ran this Python code:\n1+1\n\nOutput:\n2",
        "The user attached a.txt:\nA",
        "[An attachment (image/png) cannot be sent.]\n[An attachment (application/pdf) cannot be sent.]",
        "call: mcp_web_search\ncall: Bash",
        "result: The call was interrupted, and its outcome is unknown.\nresult: (no output)",
        "in between",
        "call: read\nresult: first\ncall: read\nresult: second",
        "go on",
      ].join("\n"),
    );
  });

  describeWith("corpus", "a long pi session with aborted turns", () => {
    it("resumes into a request in which every call has its result", async () => {
      const mock = await mockModel();
      const stored = readFileSync(join(corpusDir, "pi/v1-long.jsonl"), "utf8");
      const { session } = await startAgent(mock, { protocol, text: stored });
      const calls = session.messages
        .map((item) => item.message)
        .filter(({ role, stopReason }) => role === "assistant" && !/aborted|error/.test(stopReason))
        .flatMap(({ content }) => content.filter((block) => block.type === "toolCall"));
      expect((await session.prompt("go on")).status).toBe("done");
      expect(mock.requests.map(expectValid)).toEqual([calls.length]);
      expect(calls.length).toBeGreaterThan(300);
    });
  });
});

it("pairs calls and results in any order of messages", () => {
  const id = fc.constantFrom("a", "b", "", "call_1", "call_1_0", "x|y");
  const stopReason = fc.constantFrom("toolUse", "toolUse", "aborted");
  const entry = fc.oneof(
    fc.constant(user("hi")),
    id.map((one) => toolResult(one, "bash", "out")),
    fc.tuple(fc.array(id, { maxLength: 3 }), stopReason).map(([ids, stopReason]) =>
      assistant(
        ids.map((one) => toolCall(one, "bash")),
        { stopReason },
      ),
    ),
  );
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 20 }), (entries) => {
      const history = requestHistory(
        entries.map((one) => one.message),
        { provider: "other", modelId: "m" },
      );
      const ids = [];
      let due = [];
      for (const one of history) {
        if (one.role === "toolResult") expect(one.toolCallId).toBe(due.shift());
        else expect(due).toEqual([]);
        if (one.role === "assistant") due = one.content.map((block) => block.id);
        if (one.role === "assistant") ids.push(...due);
      }
      expect([due, new Set(ids).size]).toEqual([[], ids.length]);
      expect(JSON.stringify(history).split('"out"').length - 1).toBe(
        entries.filter((one) => one.message.toolName).length,
      );
    }),
  );
});

it("sends an image under its real type", async () => {
  const mock = await mockModel();
  const stored = sessionText([user([image(PNG, "image/jpeg")])]);
  await (await startAgent(mock, { protocol: "anthropic", text: stored })).session.prompt("see?");
  expect(mock.requests[0].body.messages[0].content[0].source).toMatchObject({ media_type: "image/png", data: PNG });
});

it("writes nothing on resume, and replaces pi's prompt and tools with the first prompt", async () => {
  const mock = await mockModel();
  const toolsAdded = [{ name: "grep", description: "pi's", parameters: {} }];
  const stored = sessionText([
    message("system", { content: "", sections: { preamble: "You are pi" }, toolsAdded }),
    user("hi"),
    assistant("hello"),
  ]);
  const first = await startAgent(mock, { text: stored });
  const { file } = first.runtime.log;
  await first.runtime.close();
  expect(readFileSync(file, "utf8")).toBe(stored);

  const agent = await startAgent(mock, { file });
  await agent.session.prompt("one");
  await agent.session.prompt("two");
  expect(systemOf(mock.requests[0])).toBe(agent.session.system.systemPrompt);
  expect(toolsOf(mock.requests[0])).toEqual(["read", "write", "edit", "bash", "todo"]);
  const { publicPrompt: _, ...sent } = agent.session.system;
  expect(replaySystemMessages(buildContext(agent.runtime.log.session).messages)).toEqual(sent);
  expect(
    agent
      .entries()
      .slice(3)
      .map((entry) => entry.message?.role ?? entry.type)
      .join(" "),
  ).toBe("model_change thinking_level_change system user assistant user assistant");
});

it("restores the model and the thinking level, or says what it uses instead", async () => {
  const mock = await mockModel();
  const first = await startAgent(mock, { protocol: "anthropic" });
  await first.session.setModel({ provider: "anthropic", modelId: "claude-haiku-4-5" });
  first.session.setThinkingLevel("high");
  expect(first.runtime.log.persisted).toBe(false);
  await first.session.prompt("hi");
  expect(mock.requests[0].body).toMatchObject({ model: "claude-haiku-4-5", thinking: { type: "enabled" } });
  expect(first.entries().at(-1).message.usage.cost.total).toBeGreaterThanOrEqual(0);
  const { file } = first.runtime.log;
  await first.runtime.close();

  const second = await startAgent(mock, { protocol: "anthropic", file });
  expect([second.session.model.modelId, second.session.thinkingLevel]).toEqual(["claude-haiku-4-5", "high"]);
  await second.runtime.close();
  const third = await startAgent(mock);
  await third.runtime.switchSession(file);
  expect(third.runtime.modelFallbackMessage).toBe(
    "Could not restore model anthropic/claude-haiku-4-5. Using local/mock",
  );
});

it("rebuilds the todo list from the active branch", async () => {
  const mock = await mockModel(call("todo", { todos: todos("a") }), "ok", call("todo", { todos: todos("b") }));
  const agent = await startAgent(mock);
  await agent.session.prompt("plan");
  const earlier = agent.runtime.log.session.leafId;
  await agent.session.prompt("replan");
  expect(agent.session.todos).toEqual(todos("b"));
  await agent.runtime.navigateTree(earlier);
  expect(agent.session.todos).toEqual(todos("a"));
  await agent.runtime.newSession();
  expect(agent.session.todos).toEqual([]);
});

it.each([
  ["Claude Code", assistant([toolCall("1", "TodoWrite", { todos: todos("a") })])],
  ["Codex", assistant([toolCall("1", "update_plan", { plan: [{ step: "a", status: "pending" }] })])],
  ["xcsh", toolResult("1", "todo_write", "", { details: { phases: [{ tasks: todos("a") }] } })],
])("takes over the todo list of %s", async (_agent, entry) => {
  const { session } = await startAgent(undefined, { text: sessionText([user("plan"), entry]) });
  expect(session.todos).toEqual(todos("a"));
});

it.each([1, 2, 3, 4, 5, 6, 7])("equals the log when append %i fails, and goes on afterwards", async (failing) => {
  const mock = await mockModel(call("bash", { command: "echo hi" }));
  const log = createMemoryLog("/srv/app");
  const append = log.append.bind(log);
  let appends = 0;
  vi.spyOn(log, "append").mockImplementation((entry) => {
    if (++appends === failing) throw new Error("the disk is full");
    return append(entry);
  });
  const { session } = await startAgent(mock, { log });
  const outcome = await session.prompt("go").catch((error) => ({ status: "unrecorded", error: error.message }));
  expect(outcome).toMatchObject({ status: failing <= 4 ? "unrecorded" : "failed", error: "the disk is full" });
  expect(mock.requests).toHaveLength([0, 0, 0, 0, 1, 1, 2][failing - 1]);
  expect(session.messages.map((item) => item.message)).toEqual(buildContext(log.session).messages);
  expect((await session.prompt("again")).status).toBe("done");
  expectValid(mock.requests.at(-1));
});

it("takes in what another program wrote before it goes on", async () => {
  const mock = await mockModel();
  const agent = await startAgent(mock);
  await agent.session.prompt("mine");
  const { file, session } = agent.runtime.log;
  appendFileSync(file, jsonl([{ ...user("theirs"), id: "abcd1234", parentId: session.leafId, timestamp: "" }]));
  await agent.session.prompt("next");
  expect(historyOf(mock.requests[1])).toEqual(["user: mine", "assistant: ok", "user: theirs", "user: next"]);
});
