import { expect } from "vitest";
import { it } from "./harness/machine.ts";

const user = (content) => ({ role: "user", content });
const reply = (...content) => ({ role: "assistant", content });
const use = (id) => ({ type: "tool_use", id, name: "Bash", input: {} });
const result = (id) => ({ type: "tool_result", tool_use_id: id, content: "ok" });
const call = (call_id, name = "shell") => ({ type: "function_call", call_id, name, arguments: "{}" });
const output = (call_id) => ({ type: "function_call_output", call_id, output: "ok" });
const turn = (role, ...parts) => ({ role, parts });
const notPng = { type: "image", source: { type: "base64", media_type: "image/png", data: "JVBERi0x" } };

const ANTHROPIC = (...messages) => ["/v1/messages", { messages }];
const OPENAI = (...input) => ["/v1/responses", { input }];
const GEMINI = (...contents) => ["/v1beta/models/m:generateContent", { contents }];

it.for([
  ["followed by results", ANTHROPIC(user("a"), reply(use("x")), user("b"))],
  ["not first", ANTHROPIC(user("a"), reply(use("x")), user("b"), user([result("x")]))],
  ["bad tool_use id", ANTHROPIC(user("a"), reply(use("x|y")), user([result("x|y")]))],
  ["ids repeat", ANTHROPIC(user("a"), reply(use("x")), user([result("x")]), reply(use("x")), user([result("x")]))],
  ["signature", ANTHROPIC(user("a"), reply({ type: "thinking", thinking: "hm", signature: "" }), user("b"))],
  ["blank", ANTHROPIC(user(" "))],
  ["not really", ANTHROPIC(user([notPng]))],
  ["surrogate", ANTHROPIC(user("\ud83d"))],
  ["no output", OPENAI(user("a"), call("x"))],
  ["no call", OPENAI(user("a"), output("x"))],
  ["bad call_id", OPENAI(user("a"), call("x".repeat(65)), output("x".repeat(65)))],
  ["bad tool name", OPENAI(user("a"), call("x", "a.b"), output("x"))],
  ["decrypted", OPENAI(user("a"), { type: "reasoning", encrypted_content: "other" })],
  [
    "followed by responses",
    GEMINI(turn("user", { text: "a" }), turn("model", { functionCall: { name: "f" } }), turn("user", { text: "b" })),
  ],
  ["empty", GEMINI(turn("user", { text: "" }))],
])("the mock refuses a request: %s", async ([cause, [path, body]], { machine }) => {
  const response = await fetch(machine.env.ANTHROPIC_BASE_URL + path, { method: "POST", body: JSON.stringify(body) });
  expect(response.status).toBe(400);
  expect(machine.mock.refusals).toEqual([expect.stringContaining(cause)]);
});
