import type { JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import { type Query, tablesOf } from "../files/sqlite.ts";
import { bytesOf, type Link, recordIn } from "../files/stored-sessions.ts";
import { objectOf, objectsOf } from "../loose-json.ts";
import type { Product } from "./places.ts";
import type { Store, StoredSession } from "./store.ts";

// The same database holds the user's credentials. Only the tables of sessions and of what is in them are ever read.

/** The table of each version's sessions, if it is there. */
interface Layout {
  tables: Set<string>;
  version1?: string;
  version2?: string;
}

interface DataRow {
  id: string;
  data: string;
}

export function layoutOf(query: Query): Layout {
  const tables = tablesOf(query);
  const version1 = tables.has("session") ? "session" : undefined;
  return { tables, version1, version2: tables.has("session_v2") ? "session_v2" : undefined };
}

export function databaseStore(query: Query, { mixesVersions }: Product): Store {
  const layout = layoutOf(query);
  const tables = [layout.version1, layout.version2].filter((table) => table !== undefined);
  const rowIn = (table: string | undefined, id: string): JsonObject | undefined =>
    table ? query<JsonObject>(`SELECT * FROM ${table} WHERE id = ?`, id)[0] : undefined;
  return {
    links() {
      const links = tables.flatMap((table) => query<Link>(`SELECT id, parent_id AS parent FROM ${table}`));
      return [...new Map(links.map((link) => [link.id, link])).values()];
    },
    descendants(id) {
      const family = new Set([id]);
      for (const member of family) {
        const children = tables.flatMap((table) => query<Link>(`SELECT id FROM ${table} WHERE parent_id = ?`, member));
        for (const child of children) family.add(child.id);
      }
      return [...family].slice(1);
    },
    session(id): StoredSession | undefined {
      const [older, newer] = [rowIn(layout.version1, id), rowIn(layout.version2, id)];
      const rows = older
        ? query<DataRow>("SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id", id)
        : [];
      const infos = rows.map((row): JsonObject => ({ ...recordIn(row.data), id: row.id, sessionID: id }));
      if (newer) return { info: asJson(newerInfo(newer)), messages: newerMessages(query, layout, id, infos) };
      if (!older) return undefined;
      const isMixed = mixesVersions && infos.length === 0 && layout.tables.has("session_message");
      const messages = isMixed
        ? newerMessages(query, layout, id, [])
        : infos.map((info) => bytesOf(withParts(query, info)));
      return { info: asJson(olderInfo(older)), messages };
    },
  };
}

function withParts(query: Query, info: JsonObject): JsonObject {
  const rows = query<DataRow>("SELECT id, data FROM part WHERE message_id = ? ORDER BY id", String(info.id));
  const links = { sessionID: info.sessionID, messageID: info.id };
  return { info, parts: rows.map(({ id, data }) => ({ ...recordIn(data), id, ...links })) };
}

/**
 * Version 2's messages, and then those of version 1 that follow the last one which both have. Version 1 added these
 * after the migration, or version 2 has reverted them. Either way they are a branch.
 */
function newerMessages(query: Query, { tables }: Layout, session: string, older: JsonObject[]): Buffer[] {
  // A migration makes one message of a request to compact and its summary.
  const byNewId = new Map(older.map((info) => [info.summary === true ? info.parentID : info.id, info]));
  const isNumbered = query("SELECT 1 FROM pragma_table_info('session_message') WHERE name = 'seq'").length > 0;
  const sql = `SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY ${isNumbered ? "seq" : "time_created, id"}`;
  let shared: { id: string; info: JsonObject } | undefined;
  const messages = query<DataRow & { type: string }>(sql, session).map(({ id, type, data }) => {
    const message: JsonObject = { id, type, ...recordIn(data) };
    const info = byNewId.get(id);
    if (info) shared = { id, info };
    // It drops a summary's usage, and the total that tells how the reasoning was counted.
    if (info?.tokens) Object.assign(message, { tokens: info.tokens, cost: info.cost });
    if (type === "assistant" && tables.has("session_part")) {
      const parts = query<DataRow>("SELECT data FROM session_part WHERE message_id = ? ORDER BY ordinal", id);
      if (parts.length > 0) message.content = parts.map((part) => recordIn(part.data));
    }
    if (tables.has("blob")) inlineMedia(query, message);
    return bytesOf(message);
  });
  const later = older.slice(shared ? older.indexOf(shared.info) + 1 : 0);
  const start = { branchesFrom: shared?.id ?? null };
  return messages.concat(later.map((info, at) => bytesOf({ ...withParts(query, info), ...(at === 0 ? start : {}) })));
}

/** Version 2 can keep attachments in a table of their own. */
function inlineMedia(query: Query, message: JsonObject): void {
  const attached = objectsOf(message.files);
  const results = objectsOf(message.content).flatMap(({ state }) => objectsOf(objectOf(state).content));
  for (const file of [...attached, ...results]) {
    const [, hash] = /^media:(\w+)$/.exec(String(file.uri)) ?? [];
    const [blob] = hash ? query<{ hex: string }>("SELECT hex(data) AS hex FROM blob WHERE hash = ?", hash) : [];
    if (!blob) continue;
    const data = Buffer.from(blob.hex, "hex").toString("base64");
    Object.assign(
      file,
      attached.includes(file) ? { data, uri: undefined } : { uri: `data:${file.mime};base64,${data}` },
    );
  }
}

const asJson = (info: JsonObject): string => JSON.stringify(info, (_, value) => value ?? undefined);
const parsedColumn = (column: unknown): unknown => unlessFailing(() => JSON.parse(String(column)));

function olderInfo(row: JsonObject): JsonObject {
  const { id, slug, directory, path, title, version, agent } = row;
  const [revert, permission, model] = [row.revert, row.permission, row.model].map(parsedColumn);
  const time = { created: row.time_created, updated: row.time_updated, archived: row.time_archived };
  const links = { projectID: row.project_id, parentID: row.parent_id };
  return { id, slug, ...links, directory, path, title, version, agent, model, revert, permission, time };
}

function newerInfo(row: JsonObject): JsonObject {
  const { slug: _, directory, path, permission, ...shared } = olderInfo(row);
  const cache = { read: row.tokens_cache_read, write: row.tokens_cache_write };
  return {
    ...shared,
    fork: row.fork_session_id && { sessionID: row.fork_session_id, boundary: parsedColumn(row.fork_boundary) },
    location: { directory },
    subpath: path || undefined,
    permissions: permission,
    metadata: parsedColumn(row.metadata),
    cost: row.cost,
    tokens: { input: row.tokens_input, output: row.tokens_output, reasoning: row.tokens_reasoning, cache },
  };
}
