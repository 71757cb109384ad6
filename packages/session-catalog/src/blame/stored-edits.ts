import { posix } from "node:path";
import type { Placed } from "../lineage.ts";
import { type Database, orFault } from "../text-index/database.ts";

/** One side of one hunk, as the index has it. */
export interface StoredEdit extends Placed {
  rowid: number;
  session: number;
  time: number;
  flags: number;
  /** As the call gave it. */
  givenPath: string;
  /** As `packTokens` gives them. */
  tokens: string;
}

export interface Edit extends StoredEdit {
  /** With `/`, and absolute if the session's folder is known. */
  path: string;
  fileName: string;
}

type Stored = [rowid: number, call: number, time: number, path: string, flags: number];

/** The edits that the sessions made themselves. One that a fork repeats is the earlier session's. */
export function storedEdits(database: Database, sessions: Map<number, Placed>): StoredEdit[] {
  const edits: StoredEdit[] = [];
  const makers = new Map<number, number>();
  // The tokens are most of it, and need none of the escaping that makes JSON slow.
  const sql = `SELECT json_group_array(json_array(rowid, call, time, path, flags)) || char(10) || group_concat(tokens, ' ')
    FROM edits WHERE session = ?`;
  for (const [session, { row, source, seniority }] of sessions) {
    const [facts = "[]", packed] = database.text(sql, session)?.split("\n") ?? [];
    const tokens = packed?.split(" ") ?? [];
    orFault((): Stored[] => JSON.parse(facts)).forEach(([rowid, call, time, givenPath, flags], at) => {
      if (!makers.has(call)) makers.set(call, session);
      if (makers.get(call) !== session) return;
      edits.push({ row, source, seniority, rowid, session, time, flags, givenPath, tokens: tokens[at] ?? "" });
    });
  }
  return edits;
}

/** Only for the few edits that match, and once, since it takes longer than looking for a match. */
export function located(edit: StoredEdit | Edit): Edit {
  if ("path" in edit) return edit;
  const { givenPath: given, row } = edit;
  const isAbsolute = /^([/\\~$]|\w:)/.test(given);
  const path = given && posix.normalize((isAbsolute ? given : `${row.cwd}/${given}`).replaceAll("\\", "/").normalize());
  return Object.assign(edit, { path, fileName: posix.basename(path) });
}
