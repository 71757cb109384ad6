import { fileAt } from "../stores.ts";
import { ID, TIME } from "../transcripts.ts";

const EARLY_PATH = `.qwen/tmp/0a/chats/session-2026-03-01T09-00-${ID.slice(0, 8)}.json`;

export const qwen = {
  /** Links records as u1, u2, … each under the one before. A record's own fields win. */
  file: (records) =>
    records.flat().map(({ type, ...record }, at) => ({
      ...{ uuid: `u${at + 1}`, parentUuid: at > 0 ? `u${at}` : null, sessionId: ID, timestamp: TIME, type },
      ...{ cwd: "/srv/app", version: "0.24.4", ...record },
    })),
  message: (type, parts, fields = {}) => ({
    type,
    message: {
      role: type === "assistant" ? "model" : "user",
      parts: [parts].flat().map((part) => (typeof part === "string" ? { text: part } : part)),
    },
    ...fields,
  }),
  user: (parts, fields?) => qwen.message("user", parts, fields),
  reply: (parts, fields = {}) =>
    qwen.message("assistant", parts, {
      ...{ model: "qwen-test", usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 5, totalTokenCount: 15 } },
      ...fields,
    }),
  call: (id, args = { command: "ls" }, name = "run_shell_command") => ({ functionCall: { id, name, args } }),
  response: (id, response, name = "run_shell_command") => ({ functionResponse: { id, name, response } }),
  result: (id, output) =>
    qwen.message("tool_result", { functionResponse: { id, response: { output } } }, { toolCallResult: { callId: id } }),
  system: (subtype, systemPayload, fields = {}) => ({ type: "system", subtype, systemPayload, ...fields }),
  request: (fields = {}) =>
    qwen.system("ui_telemetry", {
      uiEvent: {
        ...{ "event.name": "qwen-code.api_response", model: "qwen-test", input_token_count: 10, output_token_count: 5 },
        ...fields,
      },
    }),
  early: (messages) => ({
    ...{ sessionId: ID, projectHash: "dae668e4084f07b6cb946fb2809f0f82649266bce36b42044235bb9026afa80d" },
    startTime: TIME,
    messages: messages.map((message, at) => ({ id: `m${at}`, timestamp: TIME, ...message })),
  }),
};

export const FORMATS = {
  qwen: {
    id: ID,
    store: fileAt(`.qwen/projects/-srv-app/chats/${ID}.jsonl`),
    write: (script) =>
      qwen.file(
        script.flatMap(({ prompt, text, calls = [] }) => {
          if (prompt) return [qwen.user(prompt)];
          const parts = [...(text ? [text] : []), ...calls.map(({ id, command }) => qwen.call(id, { command }))];
          return [qwen.request(), qwen.reply(parts), ...calls.map(({ id, output }) => qwen.result(id, output))];
        }),
      ),
  },
  "qwen/early": {
    id: ID,
    isDocument: true,
    isShared: true,
    hasResultsInCalls: true,
    path: `/${EARLY_PATH}`,
    store: fileAt(EARLY_PATH),
    withUnknown: ([chat]) => [{ ...chat, messages: [...chat.messages, { id: "h1", type: "hologram", beam: "blue" }] }],
    write: (script) => [
      qwen.early(
        script.map(({ prompt, text = "", calls = [] }) => {
          if (prompt) return { type: "user", content: prompt };
          const toolCalls = calls.map(({ id, command, output }) => ({
            ...qwen.call(id, { command, path: "/srv/app/x" }).functionCall,
            result: [qwen.response(id, { output })],
          }));
          return { type: "qwen", content: text, model: "qwen-test", tokens: { input: 10, output: 5 }, toolCalls };
        }),
      ),
    ],
  },
};
