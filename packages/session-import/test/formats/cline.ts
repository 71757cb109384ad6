import { fileAt } from "../stores.ts";
import { TIME } from "../transcripts.ts";

export const MS = Date.parse(TIME);
export const SESSION = `${MS}_a1b2c`;
const TASKS = ".config/Code/User/globalStorage/saoudrizwan.claude-dev/tasks";

const blocks = (parts) => parts.filter(Boolean).map((part) => (part.type ? part : { type: "text", text: part }));

export const cline = {
  user: (...parts) => ({ role: "user", content: blocks(parts) }),
  reply: (...parts) => ({ role: "assistant", content: blocks(parts) }),
  use: (id, name, input) => ({ type: "tool_use", id, name, input }),
  result: (id, content) => ({ type: "tool_result", tool_use_id: id, content }),
  xml: (name, args) =>
    `<${name}>\n${Object.entries(args)
      .map(([key, value]) => `<${key}>${value}</${key}>\n`)
      .join("")}</${name}>`,
  environment: (more = "# Current Working Directory (/srv/app) Files\na.txt") =>
    `<environment_details>\n# VSCode Open Tabs\na.txt\n\n${more}\n</environment_details>`,
  typed: (text, at = 0) => (at === 0 ? `<task>\n${text}\n</task>` : `<feedback>\n${text}\n</feedback>`),
  row: (ts, say, text, fields = {}) => ({
    ...{ ts, type: "say", say, text: typeof text === "string" ? text : JSON.stringify(text) },
    ...fields,
  }),
  session: (messages, fields = {}) => ({
    ...{ version: 1, updated_at: TIME, agent: "lead", sessionId: SESSION, messages },
    ...{ system_prompt: "<env>\n4. Working Directory: /srv/app\n</env>", ...fields },
  }),
};
const { user, reply, use, result, xml, environment, typed, row } = cline;

const UNKNOWN = { type: "hologram", beam: "blue" };

/** A task whose messages `messagesOf` gives for each move of a script. */
export const taskFormat = (path, id, messagesOf) => ({
  id,
  path,
  isDocument: true,
  store: fileAt(path),
  write: (script) => [script.flatMap(messagesOf)],
  withUnknown: ([messages]) => [[...messages, UNKNOWN]],
});

export const FORMATS = {
  cline: {
    id: SESSION,
    isDocument: true,
    store: fileAt(`.cline/data/sessions/${SESSION}/${SESSION}.messages.json`),
    withUnknown: ([{ messages }]) => [cline.session([...messages, UNKNOWN])],
    write: (script) => [
      cline.session(
        script.flatMap(({ prompt, text, calls = [] }, at) => {
          if (prompt) return { id: `m${at}`, ...user(`<user_input mode="act">${prompt}</user_input>`), ts: MS };
          const uses = calls.map(({ id, command }) => use(id, "run_commands", { commands: [command] }));
          const modelInfo = { id: "cline-test", provider: "p" };
          return [
            { id: `m${at}`, ...reply(text, ...uses), ts: MS, modelInfo, metrics: { inputTokens: 10, outputTokens: 5 } },
            ...calls.map(({ id, command, output }) => ({
              id: `r${id}`,
              ...user(result(id, [{ query: command, result: output, success: true }])),
            })),
          ];
        }),
      ),
    ],
  },

  "cline/task": taskFormat(`.cline/data/tasks/${MS}/api_conversation_history.json`, `${MS}`, (move, at) => {
    const { prompt, text, calls = [] } = move;
    if (prompt) return user(typed(prompt, at), environment());
    const about = {
      modelInfo: { modelId: "cline-test", providerId: "p" },
      metrics: { tokens: { prompt: 10, completion: 5 } },
    };
    if (calls.length === 0) return { ...reply(use(`done${at}`, "attempt_completion", { result: text })), ...about };
    const outputs = calls.map(
      ({ command, output }) => `[execute_command for '${command}'] Result:\nCommand executed.\nOutput:\n${output}`,
    );
    return [
      { ...reply(text, ...calls.map(({ id, command }) => use(id, "execute_command", { command }))), ...about },
      user(...outputs, environment()),
    ];
  }),

  "cline/xml": {
    ...taskFormat(`${TASKS}/${MS}/api_conversation_history.json`, `${MS}`, ({ prompt, text, calls = [] }, at) => {
      if (prompt) return user(typed(prompt, at), environment());
      if (calls.length === 0) return reply(xml("attempt_completion", { result: text }));
      return [
        reply([text, ...calls.map(({ command }) => xml("execute_command", { command }))].join("\n\n")),
        user(...calls.flatMap(({ command, output }) => [`[execute_command for '${command}'] Result:`, output])),
      ];
    }),
    lacks: ["usage", "model"],
  },

  "cline/screen": {
    ...taskFormat(`${TASKS}/${MS}/ui_messages.json`, `${MS}`, ({ prompt, text, calls = [] }, at, script) => {
      const ts = MS + 10 * at;
      if (prompt) return row(ts, at === 0 ? "task" : "user_feedback", prompt);
      const outputs = (calls = []) => calls.map(({ output }) => `[execute_command for 'x'] Result:\n\n${output}`);
      const request = [...outputs(script[at - 1].calls), environment()].join("\n\n");
      const isLast = calls.length > 0 && (!script[at + 1] || script[at + 1].prompt);
      return [
        row(
          ts,
          "api_req_started",
          { request, tokensIn: 10, tokensOut: 5 },
          { modelInfo: { modelId: "cline-test", providerId: "p" } },
        ),
        ...(text ? [row(ts + 1, "text", text)] : []),
        ...calls.map(({ command }, n) => row(ts + 2 + n, "command", command)),
        ...(isLast ? [row(ts + 10, "api_req_started", { request: outputs(calls).join("\n\n") })] : []),
      ];
    }),
  },
};
