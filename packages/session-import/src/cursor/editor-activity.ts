import { crc32 } from "node:zlib";
import { isSmall, type Query } from "../files/sqlite.ts";
import type { Activity } from "../files/stored-sessions.ts";
import { countOf } from "../loose-json.ts";
import { childrenOf, jsonIn, KEYS_UNDER, listOf, textAt } from "./editor-values.ts";

/** A bubble of a running chat can be changed in place, with no other sign. */
const LATEST_CHATS = 8;

interface Chat extends Activity {
  /** The number and the length of its own row. */
  head: string;
  /** The table's last row when it was looked at. */
  lastRow: number;
  children: string[];
}

/**
 * The editor gives a row a new number when it writes it again. So in a database of gigabytes only the chats that have a
 * new row, and the latest few, are looked at; the rest are as they were `earlier`.
 */
export function editorActivity(query: Query, earlier: readonly Activity[]): Activity[] {
  const known = new Map(
    isSmall(query) ? [] : (earlier as Chat[]).filter(({ head }) => head).map((chat) => [chat.id, chat]),
  );
  const byTime = [...known.values()].sort((a, b) => b.updated - a.updated);
  const seenUpTo = byTime.reduce((last, chat) => Math.max(last, chat.lastRow), 0);
  const lastRow = countOf(query<{ last: number }>("SELECT max(rowid) AS last FROM cursorDiskKV")[0]?.last);
  const newer = "SELECT key FROM cursorDiskKV NOT INDEXED WHERE rowid > CAST(? AS INTEGER) AND key GLOB 'bubbleId:*'";
  for (const { key } of known.size > 0 ? query<{ key: string }>(newer, `${seenUpTo}`) : [])
    known.delete(key.split(":")[1] as string);
  for (const { id } of byTime.slice(0, LATEST_CHATS)) known.delete(id);

  const heads = query<{ id: string; head: string }>(
    `SELECT substr(key, length(?1) + 2) AS id, printf('%d %d', rowid, octet_length(value)) AS head
     FROM cursorDiskKV WHERE ${KEYS_UNDER}`,
    "composerData",
  );
  const chats = heads.map(({ id, head }) => ({
    ...(known.get(id)?.head === head ? (known.get(id) as Chat) : lookAt(query, id)),
    head,
    lastRow,
  }));
  const parents = new Map(chats.flatMap(({ id, children }) => children.map((child) => [child, id])));
  return chats.map((chat) => ({ ...chat, parent: parents.get(chat.id) ?? null }));
}

function lookAt(query: Query, id: string): Omit<Chat, "head" | "lastRow"> {
  const text = textAt(query, `composerData:${id}`) ?? "";
  const chat = jsonIn(text);
  const [{ size = 0, rows = "" } = {}] = query<{ size: number; rows: string }>(
    `SELECT total(octet_length(value)) AS size, printf('%d %d', count(*), total(rowid)) AS rows
     FROM cursorDiskKV WHERE ${KEYS_UNDER}`,
    `bubbleId:${id}`,
  );
  return {
    id,
    parent: null,
    children: childrenOf(chat).filter((child) => child !== id),
    updated: countOf(chat.lastUpdatedAt) || countOf(chat.createdAt),
    size: size + (listOf(chat.conversation).length > 0 ? text.length : 0),
    state: `${crc32(text)} ${rows} ${size}`,
  };
}
