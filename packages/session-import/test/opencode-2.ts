import { join } from "node:path";
import { put, SES } from "./formats.ts";
import { TIME } from "./transcripts.ts";

export const MS = Date.parse(TIME);

const record = (id, type, fields = {}) => ({ id: `msg_${id}`, type, time: { created: MS }, ...fields });

/** The records of opencode 2. */
export const v2 = {
  record,
  prompt: (id, text, fields = {}) => record(id, "user", { text, ...fields }),
  reply: (id, content, fields = {}) =>
    record(id, "assistant", {
      model: { providerID: "p", id: "oc-test" },
      content: typeof content === "string" ? [{ type: "text", text: content }] : content,
      ...{ tokens: { input: 10, output: 5 }, cost: 0.25, ...fields },
    }),
  tool: (id, name, input, state = {}) => ({
    ...{ type: "tool", id, name },
    state: { status: "completed", input, content: [{ type: "text", text: "ok" }], ...state },
  }),
};

/** Adds a session to version 2's tables. `columns` are those of its row. */
export function addVersion2(database, messages, columns = {}) {
  database.exec(`
    CREATE TABLE IF NOT EXISTS session_v2 (id, parent_id, fork_session_id, directory, title, version, revert, time_created, time_updated);
    CREATE TABLE IF NOT EXISTS session_message (id, session_id, type, seq, time_created, time_updated, data)`);
  const row = { id: SES, directory: "/srv/app", version: "2.2.5", time_created: MS, time_updated: MS, ...columns };
  const values = Object.values(row);
  database.prepare(`INSERT INTO session_v2 (${Object.keys(row)}) VALUES (${values.map(() => "?")})`).run(values);
  const insert = database.prepare("INSERT INTO session_message VALUES (?, ?, ?, ?, ?, ?, ?)");
  for (const [seq, { id, type, ...data }] of messages.entries())
    insert.run([id, row.id, type, seq, MS, MS, JSON.stringify(data)]);
}

/** Stores a session of version 1 as the files of the first layout or of the second, and gives its own file. */
export function putOlderFiles(home, layout, [{ info: session }, ...messages]) {
  const root = join(home, ".local/share/opencode", layout === 1 ? "project/app/storage/session" : "storage");
  const write = (name, content) => put(join(root, `${name}.json`), JSON.stringify(content, null, 2));
  for (const { info, parts } of messages) {
    write(`message/${session.id}/${info.id}`, info);
    for (const [at, part] of parts.entries())
      write(`part/${layout === 1 ? session.id : ""}/${info.id}/prt_${at}`, part);
  }
  return write(`${layout === 1 ? "info" : "session/global"}/${session.id}`, session);
}
