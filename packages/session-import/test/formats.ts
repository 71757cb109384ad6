// One conversation, as each agent would store it. A script is a list of prompts and replies.
import { join } from "node:path";
import { assistant, chain, header, toolCall, toolResult, user } from "@baton/test-support";
import fc from "fast-check";
import { databaseAt, fileAt, put } from "./stores.ts";
import { claude, codex, ID, ompTitle, TIME } from "./transcripts.ts";

const move = fc.oneof(
  fc.constant({ prompt: true }),
  fc.record({ text: fc.boolean(), calls: fc.nat(3) }).filter(({ text, calls }) => text || calls > 0),
);

/** Each text in a script is another, and stands between guillemets. Only a prompt follows a reply without calls. */
export const scripts = fc.array(move, { maxLength: 14 }).map((moves) => {
  const script = [{ prompt: "«prompt»" }];
  for (const [at, { prompt, text, calls }] of moves.entries()) {
    if (prompt || script.at(-1).calls?.length === 0) script.push({ prompt: `«prompt ${at}»` });
    if (prompt) continue;
    const call = (_, n) => ({ id: `c${at}_${n}`, command: `«call ${at} ${n}»`, output: `«output ${at} ${n}»` });
    script.push({ text: text ? `«reply ${at}»` : undefined, calls: Array.from({ length: calls }, call) });
  }
  return script;
});

export const SES = "ses_0a1b2c3d0000";
const MS = Date.parse(TIME);

export const opencode = {
  session: (fields = {}) => ({
    messages: [],
    info: { id: SES, directory: "/srv/app", time: { created: MS }, ...fields },
  }),
  message: (id, role, parts, fields = {}) => ({ info: { id, role, time: { created: MS }, ...fields }, parts }),
  prompt: (id, text) => opencode.message(id, "user", [{ type: "text", text }]),
  reply: (id, parts, fields = {}) =>
    opencode.message(id, "assistant", typeof parts === "string" ? [{ type: "text", text: parts }] : parts, {
      ...{ providerID: "p", modelID: "oc-test", tokens: { input: 10, output: 5 }, cost: 0 },
      ...fields,
    }),
  tool: (callID, tool, state) => ({ type: "tool", callID, tool, state: { status: "completed", ...state } }),
};

export const gemini = {
  start: (fields = {}) => ({ sessionId: ID, projectHash: "0", startTime: TIME, ...fields }),
  user: (id, content, fields = {}) => ({ id, timestamp: TIME, type: "user", content, ...fields }),
  reply: (id, content, fields = {}) => ({
    ...{ id, timestamp: TIME, type: "gemini", content, model: "gemini-test", tokens: { input: 10, output: 5 } },
    ...fields,
  }),
  response: (id, response, name = "run_shell_command") => ({ functionResponse: { id, name, response } }),
  call: (id, args, response, fields = {}) => ({
    ...{ id, name: "run_shell_command", args, result: [gemini.response(id, response)] },
    ...fields,
  }),
};

export const copilot = {
  event: (type, data, fields = {}) => ({ type, data, timestamp: TIME, parentId: null, ...fields }),
  start: (context = {}) => copilot.event("session.start", { sessionId: ID, context: { cwd: "/srv/app", ...context } }),
  reply: (content, toolRequests = [], outputTokens = 15) =>
    copilot.event("assistant.message", { model: "copilot-test", content, toolRequests, outputTokens }),
  result: (toolCallId, content, fields = {}) =>
    copilot.event("tool.execution_complete", { toolCallId, success: true, result: { content }, ...fields }),
};

export { put };

/** Adds sessions to an opencode database, and gives the open connection. */
export function opencodeDatabase(home, ...sessions) {
  const path = join(home, ".local/share/opencode/opencode.db");
  const schema = `
    CREATE TABLE session (id, parent_id, directory, title, revert, time_created, time_updated);
    CREATE TABLE message (id, session_id, time_created, time_updated, data);
    CREATE TABLE part (id, message_id, session_id, time_updated, data);
    CREATE TABLE credential (value); INSERT INTO credential VALUES ('hunter2')`;
  const { database, insert } = databaseAt(path, schema);
  for (const [{ info: session }, ...messages] of sessions) {
    insert("session", session.id, session.parentID ?? null, session.directory, session.title ?? "", null, MS, MS);
    for (const [at, { info, parts }] of messages.entries()) {
      insert("message", info.id, session.id, MS + at, MS, JSON.stringify({ ...info, id: undefined }));
      for (const [n, part] of parts.entries())
        insert("part", `${info.id}_${n}`, info.id, session.id, MS, JSON.stringify(part));
    }
  }
  return { database, path };
}

/**
 * Each agent's format by its name, and any other that it has by `<agent>/<which>`. A file in `formats/` adds its own.
 * `write` gives a script's records, and `store` puts them where the agent does and gives their locator. Optional:
 * - `isDocument`: the file is one JSON value, and so `write` gives one record.
 * - `hasResultsInCalls`: a call and its result are one record.
 * - `lacks`: what the agent never records, of "usage", "model", "times" and "results", and "folder" if only its store knows that.
 * - `isShared`: another agent writes the same records, so only the file's place tells whose it is.
 * - `path`: the file's place, if the id or the agent is known only from that.
 * - `withUnknown(records)`: adds a record of an unknown kind that has `beam: "blue"`, where that is no last line.
 */
export const FORMATS = {
  ...Object.assign({}, ...Object.values(import.meta.glob("./formats/*.ts", { eager: true, import: "FORMATS" }))),
  "claude-code": {
    id: ID,
    store: fileAt(`.claude/projects/-srv-app/${ID}.jsonl`),
    write: (script) =>
      claude.file(
        script.flatMap(({ prompt, text, calls = [] }, at) => [
          ...(prompt ? [claude.user(prompt)] : []),
          ...(text ? [claude.reply(`m${at}`, text)] : []),
          ...calls.map(({ id, command }) => claude.reply(`m${at}`, claude.use(id, "Bash", { command }))),
          ...calls.map(({ id, output }) => claude.result(id, output, { toolUseResult: { stdout: output } })),
        ]),
      ),
  },
  codex: {
    id: ID,
    store: fileAt(`.codex/sessions/2026/03/01/rollout-2026-03-01T09-00-00-${ID}.jsonl`),
    write: (script) => [
      codex.meta(),
      codex.settings(),
      ...script.flatMap(({ prompt, text, calls = [] }, at) => [
        ...(prompt ? codex.prompt(prompt) : []),
        ...(text ? codex.reply(text) : []),
        ...calls.map(({ id, command }) => codex.call(id, "shell_command", { command })),
        ...(prompt ? [] : [codex.tokens(15 * at, { input_tokens: 10, output_tokens: 5 })]),
        ...calls.map(({ id, output }) => codex.output(id, output)),
      ]),
    ],
  },
  omp: {
    id: ID,
    store: fileAt(`.omp/agent/sessions/-srv-app/2026_${ID}.jsonl`),
    write: (script) => [
      ompTitle(""),
      header({ id: ID }),
      ...chain(
        script.flatMap(({ prompt, text, calls = [] }) => {
          if (prompt) return [user(prompt)];
          const blocks = calls.map(({ id, command }) => toolCall(id, "bash", { command }));
          const reply = assistant([...(text ? [{ type: "text", text }] : []), ...blocks], {
            usage: { input: 10, output: 5 },
          });
          return [reply, ...calls.map(({ id, output }) => toolResult(id, "bash", output))];
        }),
      ),
    ],
  },
  opencode: {
    id: SES,
    hasResultsInCalls: true,
    store(home, records) {
      const { database, path } = opencodeDatabase(home, records);
      database.close();
      return `${path}#${SES}`;
    },
    write: (script) => [
      opencode.session(),
      ...script.map(({ prompt, text, calls = [] }, at) => {
        if (prompt) return opencode.prompt(`m${at}`, prompt);
        const tools = calls.map(({ id, command, output }) => opencode.tool(id, "bash", { input: { command }, output }));
        return opencode.reply(`m${at}`, [...(text ? [{ type: "text", text }] : []), ...tools]);
      }),
    ],
  },
  gemini: {
    id: ID,
    hasResultsInCalls: true,
    store: fileAt(`.gemini/tmp/app/chats/session-2026-03-01T09-00-${ID.slice(0, 8)}.jsonl`),
    write: (script) => [
      gemini.start({ projectHash: "dae668e4084f07b6cb946fb2809f0f82649266bce36b42044235bb9026afa80d" }),
      ...script.flatMap(({ prompt, text = "", calls = [] }, at) => {
        if (prompt) return [gemini.user(`m${at}`, [{ text: prompt }]), { $set: { lastUpdated: TIME } }];
        const toolCalls = calls.map(({ id, command, output }) =>
          gemini.call(id, { command, dir_path: "/srv/app/x" }, { output }),
        );
        const answers = gemini.user(
          `r${at}`,
          toolCalls.flatMap((call) => call.result),
        );
        return [
          gemini.reply(`m${at}`, text),
          ...(calls.length > 0 ? [gemini.reply(`m${at}`, text, { toolCalls }), answers] : []),
        ];
      }),
    ],
  },
  copilot: {
    id: ID,
    store: fileAt(`.copilot/session-state/${ID}/events.jsonl`),
    write: (script) => [
      copilot.start(),
      ...script.flatMap(({ prompt, text, calls = [] }) => {
        if (prompt) return [copilot.event("user.message", { content: prompt, transformedContent: `<now/>${prompt}` })];
        const requests = calls.map(({ id, command }) => ({ toolCallId: id, name: "bash", arguments: { command } }));
        return [copilot.reply(text, requests), ...calls.map(({ id, output }) => copilot.result(id, output))];
      }),
    ],
  },
};

export const agentOf = (format) => format.split("/")[0];

/** The outline of `[{ prompt }, { calls: [{ id: "c1", output: "a.txt" }] }, { text }]`, as far as a format keeps it. */
export const expectedOutline = ({ lacks = [] }, prompt, text) => [
  `user: ${prompt}`,
  "assistant: [c1]",
  ...(lacks.includes("results") ? [] : ["c1: a.txt"]),
  `assistant: ${text}`,
];

/** Some agents give a call no id, and their readers make one up. */
export function withCallNamed(lines) {
  const id = /^assistant: \[(.+)\]$/m.exec(lines.join("\n"))?.[1] ?? "c1";
  return lines.map((line) => line.replace(id, "c1")).filter((line) => !/^c1: .*(interrupted|not record)/i.test(line));
}
