// A number for the text of each entry, by which a fork's entries are told from those of the session that it copied.
import type { Database } from "./database.ts";

/** The print of an entry with no text is 0. This is that of a hand-off's brief. */
export const BRIEF = 1;
const SAMPLED_LENGTH = 48;

/** The print of an entry that has one more text. Both ends and the length tell two texts apart. */
export function printWith(print: number, text: string): number {
  let hash = Math.imul(print ^ text.length, 0x9e3779b1);
  for (let at = 0; at < Math.min(text.length, SAMPLED_LENGTH); at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at) ^ (text.charCodeAt(text.length - 1 - at) << 16), 0x01000193);
    hash ^= hash >>> 15;
  }
  return hash | 2;
}

/** By position. */
export function printsOf(database: Database, session: number): Int32Array {
  const [row] = database.rows<[ArrayBuffer]>("SELECT prints FROM prints WHERE session = ?", session);
  return new Int32Array(new Uint8Array(row?.[0] ?? new ArrayBuffer(0)).buffer);
}

/** Keeps the first `kept` of those that the session has. */
export function writePrints(database: Database, session: number, kept: number, more: Int32Array | undefined): void {
  const prints = new Int32Array(kept + (more?.length ?? 0));
  if (kept > 0) prints.set(printsOf(database, session).subarray(0, kept));
  prints.set(more ?? [], kept);
  if (prints.length === 0) database.run("DELETE FROM prints WHERE session = ?", session);
  else database.run("REPLACE INTO prints VALUES (?, ?)", session, new Uint8Array(prints.buffer));
}
