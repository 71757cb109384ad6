import { join } from "node:path";
import { databaseAt, put } from "../stores.ts";
import { TIME } from "../transcripts.ts";

export const SES = "ses_0a1b2c3d0000";
export const MS = Date.parse(TIME);
export const FOLDER = ".local/share/kilo";

export const kilo = {
  session: (fields = {}) => ({
    messages: [],
    info: { id: SES, directory: "/srv/app", version: "7.0.33", time: { created: MS }, ...fields },
  }),
  message: (id, role, parts, fields = {}) => ({ info: { id, role, time: { created: MS }, ...fields }, parts }),
  prompt: (id, text) => kilo.message(id, "user", [{ type: "text", text }]),
  reply: (id, parts, fields = {}) =>
    kilo.message(id, "assistant", parts, {
      providerID: "kilo",
      modelID: "kilo-test",
      tokens: { input: 10, output: 5 },
      ...fields,
    }),
  tool: (callID, tool, input, output, metadata = {}) => ({
    ...{ type: "tool", callID, tool },
    state: { status: "completed", input, output, metadata },
  }),
};

const SCHEMA = `
  CREATE TABLE session (id, parent_id, directory, title, version, revert, time_created, time_updated);
  CREATE TABLE message (id, session_id, time_created, time_updated, data);
  CREATE TABLE part (id, message_id, session_id, time_updated, data);
  CREATE TABLE control_account (access_token); INSERT INTO control_account VALUES ('hunter2');
  CREATE TABLE session_share (secret); INSERT INTO session_share VALUES ('hunter2');`;
/** What later releases add. */
export const LATER_TABLES = `
  CREATE TABLE session_message (id, session_id, type, time_created, time_updated, data);
  CREATE TABLE event_sequence (aggregate_id, seq);`;

/** Stores sessions, each a list of its records, and gives the first one's locator. */
export function kiloDatabase(path, sessions, tables = "") {
  const { database, insert } = databaseAt(path, SCHEMA + tables);
  for (const [{ info: session }, ...messages] of sessions) {
    insert("session", session.id, session.parentID ?? null, session.directory, "", session.version, null, MS, MS);
    for (const [at, { info, parts = [], id, type, ...data }] of messages.entries()) {
      if (info) insert("message", info.id, session.id, MS + at, MS, JSON.stringify(info));
      else insert("session_message", id, session.id, type, MS + at, MS, JSON.stringify(data));
      for (const [n, part] of parts.entries())
        insert("part", `${info.id}_${n}`, info.id, session.id, MS, JSON.stringify(part));
    }
  }
  database.close();
  return `${path}#${sessions[0][0].info.id}`;
}

const textParts = (text) => (text ? [{ type: "text", text }] : []);
const toolParts = (calls, name) => calls.map(({ id, command, output }) => kilo.tool(id, name, { command }, output));

const first = {
  id: SES,
  path: `exports/kilo/${SES}.json`,
  isShared: true,
  hasResultsInCalls: true,
  store: (home, records) => kiloDatabase(join(home, FOLDER, "kilo.db"), [records]),
  write: (script) => [
    kilo.session(),
    ...script.map(({ prompt, text, calls = [] }, at) =>
      prompt ? kilo.prompt(`m${at}`, prompt) : kilo.reply(`m${at}`, [...textParts(text), ...toolParts(calls, "bash")]),
    ),
  ],
};

const later = {
  ...first,
  store: (home, records) => kiloDatabase(join(home, FOLDER, "kilo.db"), [records], LATER_TABLES),
};

export const FORMATS = {
  kilo: first,
  "kilo/later": later,
  "kilo/session-message": {
    ...later,
    write: (script) => [
      kilo.session(),
      ...script.map(({ prompt, text, calls = [] }, at) => {
        const shared = { id: `msg_${at}`, time: { created: MS } };
        if (prompt) return { ...shared, type: "user", text: prompt };
        const tools = calls.map(({ id, command, output }) => ({
          ...{ type: "tool", id, name: "bash" },
          state: { status: "completed", input: { command }, content: textParts(output) },
        }));
        const spent = { model: { providerID: "kilo", id: "kilo-test" }, tokens: { input: 10, output: 5 } };
        return { ...shared, type: "assistant", ...spent, content: [...textParts(text), ...tools] };
      }),
    ],
  },
  "kilo/migrated": {
    ...later,
    lacks: ["usage", "model"],
    write: (script) => [
      kilo.session({ version: "v2" }),
      ...script.flatMap(({ prompt, text, calls = [] }, at) => {
        if (prompt) return kilo.prompt(`msg_migrated_${at}`, prompt);
        const reply = kilo.reply(`msg_migrated_${at}`, textParts(text), { modelID: "legacy", tokens: {} });
        const results = kilo.message(`msg_migrated_${at}r`, "user", toolParts(calls, "execute_command"));
        return calls.length > 0 ? [reply, results] : [reply];
      }),
    ],
  },
  "kilo/files": {
    ...first,
    store(home, [{ info: session }, ...messages]) {
      const save = (name, record) => put(join(home, FOLDER, "storage", `${name}.json`), JSON.stringify(record));
      for (const { info, parts } of messages) {
        save(`message/${SES}/${info.id}`, info);
        for (const [at, part] of parts.entries()) save(`part/${info.id}/${at}`, part);
      }
      return `${save(`session/global/${SES}`, session)}#${SES}`;
    },
  },
};
