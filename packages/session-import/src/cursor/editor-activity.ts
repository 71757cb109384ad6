import { crc32 } from "node:zlib";
import { isSmall, type Query } from "../files/sqlite.ts";
import type { Activity } from "../files/stored-sessions.ts";
import { countOf, jsonIn, listOf } from "../loose-json.ts";
import { childrenOf, KEYS_UNDER, textAt } from "./editor-values.ts";
import { folderOfChat } from "./workspace-chats.ts";

/** A bubble of a running chat can be changed in place, with no other sign. */
const LATEST_CHATS = 8;
const DAY_MS = 86_400_000;

interface Chat extends Activity {
  /** The number and the length of its own row. */
  head: string;
  children: string[];
}

/**
 * The editor gives a row a new number when it writes it again. So in a database of gigabytes only the chats that have a
 * new row, and the latest few, are looked at; the rest are as they were `earlier`.
 */
export function editorActivity(query: Query, path: string, earlier: readonly Activity[]): Activity[] {
  const heads = query<{ id: string; head: string; row: number }>(
    `SELECT substr(key, length(?1) + 2) AS id, printf('%d %d', rowid, octet_length(value)) AS head, rowid AS row
     FROM cursorDiskKV WHERE ${KEYS_UNDER}`,
    "composerData",
  );
  const known = new Map(isSmall(query) ? [] : (earlier as Chat[]).map((chat) => [chat.id, chat]));
  const unchanged = heads.filter(({ id, head }) => known.get(id)?.head === head);
  // The numbers of deleted rows are given again, but never one below a row that has been there all along.
  const seenUpTo = unchanged.reduce((last, { row }) => Math.max(last, row), 0);
  const latest = [...known.values()].sort((a, b) => b.updated - a.updated).slice(0, LATEST_CHATS);
  for (const { id } of latest) known.delete(id);
  const newer = "SELECT key FROM cursorDiskKV NOT INDEXED WHERE rowid > CAST(? AS INTEGER) AND key GLOB 'bubbleId:*'";
  for (const { key } of seenUpTo > 0 ? query<{ key: string }>(newer, `${seenUpTo}`) : [])
    known.delete(key.split(":")[1] as string);

  const chats = heads.map(({ id, head }) => {
    const before = known.get(id);
    return before?.head === head ? before : { ...lookAt(query, path, id), head };
  });
  const parents = new Map(chats.flatMap(({ id, children }) => children.map((child) => [child, id])));
  return chats.map((chat) => ({ ...chat, parent: parents.get(chat.id) ?? null }));
}

function lookAt(query: Query, path: string, id: string): Omit<Chat, "head"> {
  const text = textAt(query, `composerData:${id}`) ?? "";
  const chat = jsonIn(text);
  const [{ size = 0, rows = "" } = {}] = query<{ size: number; rows: string }>(
    `SELECT total(octet_length(value)) AS size, printf('%d %d', count(*), total(rowid)) AS rows
     FROM cursorDiskKV WHERE ${KEYS_UNDER}`,
    `bubbleId:${id}`,
  );
  const updated = countOf(chat.lastUpdatedAt) || countOf(chat.createdAt);
  // A workspace's database can list a new chat only later.
  const folder = size > 0 && !chat.workspaceIdentifier && Date.now() - updated < DAY_MS && folderOfChat(id, path);
  return {
    id,
    parent: null,
    children: childrenOf(chat).filter((child) => child !== id),
    updated,
    size: size + (listOf(chat.conversation).length > 0 ? text.length : 0),
    state: `${crc32(text)} ${rows} ${size} ${folder || ""}`,
  };
}
