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
  tokens: Uint8Array;
}

export interface Edit extends StoredEdit {
  /** With `/`, and absolute if the session's folder is known. */
  path: string;
  fileName: string;
}

type Stored = [rowid: number, call: number, time: number, path: string, flags: number, size: number];

/** The edits that the sessions made themselves. One that a fork repeats is the earlier session's. */
export function storedEdits(database: Database, sessions: Map<number, Placed>): StoredEdit[] {
  const edits: StoredEdit[] = [];
  const makers = new Map<number, number>();
  // Two values for a session come many times sooner than a row for each edit.
  const sql = `SELECT CAST(json_group_array(json_array(rowid, call, time, path, flags, length(tokens))) AS BLOB),
    CAST(group_concat(tokens, '') AS BLOB) FROM edits WHERE session = ?`;
  for (const [session, { row, source, seniority }] of sessions) {
    const [facts, packed] = database.rows<[ArrayBuffer, ArrayBuffer | null]>(sql, session)[0] ?? [];
    const bytes = new Uint8Array(packed ?? new ArrayBuffer(0));
    let end = 0;
    for (const [rowid, call, time, givenPath, flags, size] of orFault((): Stored[] =>
      JSON.parse(new TextDecoder().decode(facts)),
    )) {
      end += size;
      if (!makers.has(call)) makers.set(call, session);
      if (makers.get(call) !== session) continue;
      edits.push({
        row,
        source,
        seniority,
        rowid,
        session,
        time,
        flags,
        givenPath,
        tokens: bytes.subarray(end - size, end),
      });
    }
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
