import { join } from "node:path";
import { assistant, chain, header, toolCall, toolResult, user } from "@baton/test-support";
import { databaseAt, fileAt } from "../stores.ts";
import { ID, TIME } from "../transcripts.ts";

export const SESSIONS = ".openclaw/agents/main/sessions";
export const DATABASE = ".openclaw/agents/main/agent/openclaw-agent.sqlite";
const MS = Date.parse(TIME);
const BLOCK_BYTES = 128 << 10;

/** A zstd frame of stored blocks. */
export function zstd(text) {
  const bytes = Buffer.from(text);
  const pieces = [Buffer.from("28b52ffd0038", "hex")];
  for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
    const [start, block] = [Buffer.alloc(3), bytes.subarray(at, at + BLOCK_BYTES)];
    start.writeUIntLE((block.length << 3) | Number(at + BLOCK_BYTES >= bytes.length), 0, 3);
    pieces.push(start, block);
  }
  return Buffer.concat(pieces);
}

/** Stores a session, and gives the open connection. With `packs`, every other row is compressed. */
export function openClawDatabase(home, records, packs = true) {
  const path = join(home, DATABASE);
  const { database, insert } = databaseAt(
    path,
    `CREATE TABLE session_nodes (session_key PRIMARY KEY, current_session_id, label);
    CREATE TABLE session_windows (session_id PRIMARY KEY, session_key, updated_at, transcript_updated_at, display_name);
    CREATE TABLE transcript_events (session_id, seq, event_json, ${packs ? "event_zstd," : ""} PRIMARY KEY (session_id, seq));
    CREATE TABLE auth_profile_store (store_json); INSERT INTO auth_profile_store VALUES ('hunter2')`,
  );
  insert("session_nodes", "agent:main:main", ID, null);
  insert("session_windows", ID, "agent:main:main", MS, MS, null);
  for (const [seq, record] of records.entries()) {
    const json = JSON.stringify(record);
    const cells = packs && seq % 2 === 1 ? [null, zstd(json)] : [json, null];
    insert("transcript_events", ID, seq, ...cells.slice(0, packs ? 2 : 1));
  }
  return { database, insert, locator: `${path}#${ID}` };
}

const writer = (version) => (script) => [
  header({ id: ID, version }),
  ...chain(
    script.flatMap(({ prompt, text, calls = [] }) => {
      if (prompt) return [user(prompt)];
      const blocks = calls.map(({ id, command }) => toolCall(id, "exec", { command }));
      const reply = assistant([...(text ? [{ type: "text", text }] : []), ...blocks], {
        usage: { input: 10, output: 5 },
      });
      return [reply, ...calls.map(({ id, output }) => toolResult(id, "exec", output))];
    }),
  ),
];

const shared = { id: ID, isShared: true, path: `/${SESSIONS}/${ID}.jsonl` };
const readDatabase = (packs) => ({
  ...shared,
  write: writer(packs ? 4 : 3),
  store(home, records) {
    const { database, locator } = openClawDatabase(home, records, packs);
    database.close();
    return locator;
  },
});

export const FORMATS = {
  openclaw: { ...shared, write: writer(3), store: fileAt(`${SESSIONS}/${ID}.jsonl`) },
  "openclaw/reset": {
    ...shared,
    write: writer(3),
    store: fileAt(`.clawdbot/agents/main/sessions/${ID}.jsonl.reset.2026-03-01T09-00-00.000Z`),
  },
  "openclaw/database": readDatabase(false),
  "openclaw/zstd": readDatabase(true),
};
