// Records as each agent writes them, and ways to look at what an import made of them.
import { buildContext, contentText, parseSession, serializeSession, subagentOf } from "@baton/session-format";
import { jsonl, piContext } from "@baton/test-support";
import { expect } from "vitest";
import { importTranscript } from "../src/index.ts";

export const ID = "0a1b2c3d-0000-4000-8000-00000000000a";
export const TIME = "2026-03-01T09:00:00.000Z";
export const PNG = "iVBORw0KGgo=";

export const claude = {
  /** Links records as u1, u2, … each under the one before. A record's own fields win; `loose` ones get no links. */
  file(records) {
    let previous = null;
    return records.map(({ loose, ...record }, index) => {
      if (loose) return record;
      const links = { parentUuid: previous, isSidechain: false, cwd: "/srv/app", sessionId: ID };
      const whole = { ...links, uuid: `u${index + 1}`, timestamp: TIME, ...record };
      if (!whole.isSidechain || records[0].isSidechain || records[index + 1]?.isSidechain) previous = whole.uuid;
      return whole;
    });
  },
  user: (content, fields = {}) => ({ type: "user", message: { role: "user", content }, ...fields }),
  reply: (id, block, fields = {}, message = {}) => ({
    type: "assistant",
    message: {
      id,
      role: "assistant",
      model: "claude-test",
      content: [typeof block === "string" ? { type: "text", text: block } : block],
      usage: { input_tokens: 10, output_tokens: 5 },
      ...message,
    },
    ...fields,
  }),
  use: (id, name = "Bash", input = { command: "ls" }) => ({ type: "tool_use", id, name, input }),
  result: (id, content, fields = {}, block = {}) =>
    claude.user([{ type: "tool_result", tool_use_id: id, content, ...block }], fields),
};

const envelope = (type, payload) => ({ timestamp: TIME, type, payload });
export const codex = {
  envelope,
  meta: (fields = {}) => envelope("session_meta", { id: ID, timestamp: TIME, cwd: "/srv/app", ...fields }),
  settings: (model = "gpt-test", fields = {}) => envelope("turn_context", { model, ...fields }),
  item: (type, fields = {}) => envelope("response_item", { type, ...fields }),
  event: (type, fields = {}) => envelope("event_msg", { type, ...fields }),
  input: (text, role = "user") => codex.item("message", { role, content: [{ type: "input_text", text }] }),
  prompt: (text) => [codex.input(text), codex.event("user_message", { message: text })],
  text: (text) => codex.item("message", { role: "assistant", content: [{ type: "output_text", text }] }),
  reply: (text) => [codex.event("agent_message", { message: text }), codex.text(text)],
  call: (id, name = "shell", args = { command: ["bash", "-lc", "ls"] }) =>
    codex.item("function_call", { call_id: id, name, arguments: JSON.stringify(args) }),
  output: (id, output) => codex.item("function_call_output", { call_id: id, output }),
  tokens: (total, last) =>
    codex.event("token_count", { info: { total_token_usage: { total_tokens: total }, last_token_usage: last } }),
};

export const ompTitle = (title) => ({ type: "title", v: 1, title, pad: " ".repeat(180) });

export const bytesOf = (records) => Buffer.from(typeof records === "string" ? records : jsonl(records.flat()));
export const load = (source, records, options?) => importTranscript(source, [bytesOf(records)], options);
export const fileOf = (session) => Buffer.concat([...serializeSession(session)]).toString();
export const subagentsOf = (session) => [...session.entries()].flatMap((entry) => subagentOf(entry) ?? []);
export const messagesOf = (session, role) =>
  [...session.entries()].flatMap((entry) => (entry.message?.role === role ? [entry.message] : []));

/** The context in few words: "user: hi", "assistant: [c1]", "c1: output". */
export function outline(session, leafId?) {
  return buildContext(session, leafId).messages.map((message) => {
    if (message.role === "compactionSummary") return `summary: ${message.summary}`;
    if (message.role === "bashExecution") return `!${message.command}: ${message.output}`;
    const who = { toolResult: message.toolCallId, custom: "injected" }[message.role] ?? message.role;
    if (message.role !== "assistant") return `${who}: ${contentText(message.content)}`;
    const words = message.content.map((block) => block.text ?? (block.id ? `[${block.id}]` : `(${block.thinking})`));
    return `${who}: ${words.join(" ")}`;
  });
}

/** What every import owes: a clean file that pi and xcsh open, with a context that a provider takes. */
export function expectSound(session) {
  const text = fileOf(session);
  const reread = parseSession(text);
  expect(reread.problems).toEqual([]);
  const { messages } = buildContext(reread);
  expect(piContext(text).messages.map((message) => message.role)).toEqual(messages.map((message) => message.role));
  let open = new Set();
  for (const message of messages) {
    if (message.role === "toolResult") expect(open.delete(message.toolCallId), "a result answers a call").toBe(true);
    else open = new Set(message.role === "assistant" ? message.content.map((block) => block.id) : []);
  }
  for (const reply of messagesOf(reread, "assistant")) expect(reply.usage.cost.total).toBeTypeOf("number");
  for (const entry of reread.entries()) {
    if (entry.type === "model_change") expect(entry.model).toBe(`${entry.provider}/${entry.modelId}`);
  }
}
