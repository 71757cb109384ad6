import { posix } from "node:path";
import { bySeniority, type Placed } from "../lineage.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";

/** One side of one hunk. */
export interface Edit extends Placed {
  rowid: number;
  session: number;
  time: number;
  flags: number;
  /** With `/`, and absolute if the session's folder is known. */
  path: string;
  fileName: string;
  /** As `packTokens` gives them. */
  tokens: string;
}

type Stored = [rowid: number, session: number, call: number, time: number, path: string, flags: number, tokens: string];

/** The edits that the sessions made themselves. One that a fork repeats is the earlier session's. */
export function storedEdits(database: Database, rows: IndexedRow[]): Edit[] {
  const sessions = bySeniority(rows);
  const edits: (Edit & { call: number })[] = [];
  const makers = new Map<number, Edit>();
  const paths = new Map<string, Pick<Edit, "path" | "fileName">>();
  const sql = `SELECT json_group_array(json_array(rowid, session, call, time, path, flags, tokens))
    FROM edits WHERE session = ?`;
  for (const [id, placed] of sessions) {
    paths.clear();
    for (const [rowid, session, call, time, given, flags, tokens] of database.json<Stored[]>(sql, id)) {
      const file = paths.get(given) ?? locate(placed.row.cwd, given);
      paths.set(given, file);
      const { row, seniority } = placed;
      const edit = {
        row,
        seniority,
        rowid,
        session,
        call,
        time,
        flags,
        tokens,
        path: file.path,
        fileName: file.fileName,
      };
      edits.push(edit);
      if (!makers.has(call)) makers.set(call, edit);
    }
  }
  return edits.filter(({ call, session }) => makers.get(call)?.session === session);
}

function locate(cwd: string, given: string): Pick<Edit, "path" | "fileName"> {
  const isAbsolute = /^([/\\~$]|\w:)/.test(given);
  const path = given && posix.normalize((isAbsolute ? given : `${cwd}/${given}`).replaceAll("\\", "/"));
  return { path, fileName: posix.basename(path) };
}
