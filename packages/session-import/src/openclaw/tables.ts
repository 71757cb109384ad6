// The database also holds credentials. Only the tables that are named here are read.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decompress } from "fzstd";
import type { Row } from "../files/database-layout.ts";
import { type Query, tablesOf } from "../files/sqlite.ts";
import { type Activity, bytesOf, recordIn } from "../files/stored-sessions.ts";
import { objectOf, textOf } from "../loose-json.ts";

/** To add up the rows' sizes would read them all. */
const USUAL_EVENT_BYTES = 2000;
const COLD = "session_transcript_cold_archives";
/** A label belongs to a key, and so to the latest of the sessions that the key has had. */
const TITLE = `coalesce((SELECT label FROM session_nodes n
  WHERE n.session_key = w.session_key AND n.current_session_id = w.session_id), w.display_name)`;

const columnsOf = (query: Query, table: string): string[] =>
  query<{ name: string }>("SELECT name FROM pragma_table_info(?)", table).map(({ name }) => name);

export function sessions(query: Query): Activity[] {
  const tables = [...tablesOf(query)];
  // The database is older than its sessions, and once held only credentials and caches.
  if (tables.includes("schema_meta") && !tables.some((name) => /transcript|session_windows/.test(name))) return [];
  const of = (table: string, value: string): string =>
    `(SELECT ${value} FROM ${table} WHERE session_id = w.session_id)`;
  const ifThere = (table: string, value: string): string => (tables.includes(table) ? of(table, value) : "NULL");
  const rows = query<{ id: string; updated: number; last: number | null; generation: unknown; title: unknown }>(
    `SELECT session_id AS id, coalesce(transcript_updated_at, updated_at) AS updated, ${TITLE} AS title,
       coalesce(${of("transcript_events", "max(seq)")}, ${ifThere(COLD, "last_seq")}) AS last,
       ${ifThere("transcript_rewrite_watermarks", "generation")} AS generation
     FROM session_windows w`,
  );
  return rows.flatMap(({ id, updated, last, generation, title }) => {
    if (last === null) return [];
    const state = JSON.stringify([updated, last, generation, title]);
    return { id, parent: null, updated, size: (last + 1) * USUAL_EVENT_BYTES, state };
  });
}

/** The lines that a file would have, behind one with the title. */
export function records(query: Query, row: Row): Uint8Array[] {
  const packed = columnsOf(query, "transcript_events").includes("event_zstd") ? "hex(event_zstd)" : "''";
  const events = query<{ json: string | null; packed: string }>(
    `SELECT event_json AS json, ${packed} AS packed FROM transcript_events WHERE session_id = ? ORDER BY seq`,
    row.id,
  ).map(({ json, packed }) => json ?? unpackedEvent(packed));
  const lines = (events.length > 0 ? events : coldEvents(query, row)).map((json) => Buffer.from(onOneLine(json)));
  const [named] = query<{ title: unknown }>(
    `SELECT ${TITLE} AS title FROM session_windows w WHERE session_id = ?`,
    row.id,
  );
  const title = textOf(named?.title);
  return title && lines.length > 0 ? [bytesOf({ type: "title", title }), ...lines] : lines;
}

/** The key under which OpenClaw goes on with this session, if it still does. */
export const keyOf = (query: Query, id: string): string | undefined =>
  query<{ key: string }>("SELECT session_key AS key FROM session_nodes WHERE current_session_id = ?", id)[0]?.key;

const onOneLine = (json: string): string => json.replace(/[\r\n]/g, " ");
const unpacked = (bytes: Uint8Array): string => Buffer.from(decompress(bytes)).toString();

/** A damaged row is reported as an unreadable line, and costs no other. */
function unpackedEvent(hex: string): string {
  try {
    return unpacked(Buffer.from(hex, "hex"));
  } catch {
    return "A row whose zstd is damaged";
  }
}

/** An idle session's rows can be moved to one archive, in a file or in the database. */
function coldEvents(query: Query, { path, id }: Row): string[] {
  if (columnsOf(query, COLD).length === 0) return [];
  const sql = `SELECT archive_name AS name, hex(archive_blob) AS hex FROM ${COLD} WHERE session_id = ?`;
  const [archive] = query<{ name: string; hex: string }>(sql, id);
  if (!archive) return [];
  const file = join(dirname(dirname(path)), "sessions", "cold", basename(archive.name));
  const lines = unpacked(archive.hex ? Buffer.from(archive.hex, "hex") : readFileSync(file)).split("\n");
  return lines.map(recordIn).flatMap(({ kind, row }) => (kind === "event" && textOf(objectOf(row).event_json)) || []);
}
