import { basename } from "node:path";
import type { SessionTables } from "../files/database-layout.ts";
import { tablesOf } from "../files/sqlite.ts";
import { bytesOf } from "../files/stored-sessions.ts";
import { cliActivity, cliRecords } from "./cli-store.ts";
import { editorActivity } from "./editor-activity.ts";
import { editorRecords } from "./editor-records.ts";
import { oldActivity, oldRecords } from "./workspace-chats.ts";

const isCli = (path: string): boolean => basename(path) === "store.db";

export const cursorTables: SessionTables = {
  sessions(query, path, earlier) {
    if (isCli(path)) return cliActivity(query, path);
    const tables = tablesOf(query);
    if (tables.size === 0) return [];
    const chats = tables.has("cursorDiskKV") ? editorActivity(query, path, earlier) : [];
    const filled = new Set(chats.flatMap(({ id, size }) => (size > 0 ? id : [])));
    const old = oldActivity(query).filter(({ id }) => !filled.has(id));
    return [...chats.filter(({ id }) => !old.some((one) => one.id === id)), ...old];
  },
  records(query, row) {
    if (isCli(row.path)) return cliRecords(query, row.path).map(bytesOf);
    const records = tablesOf(query).has("cursorDiskKV") ? editorRecords(query, row) : [];
    return (records.length > 1 ? records : oldRecords(query, row)).map(bytesOf);
  },
};
