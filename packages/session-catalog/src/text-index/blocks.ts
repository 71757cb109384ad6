// A session's text is stored in blocks: runs of passages of one kind, compressed together. A block is also a row of the
// full-text table, so a match says what kind of text it is in, and a snippet costs one small block.
import { inflateSync } from "node:zlib";
import { type Database, orFault } from "./database.ts";

/**
 * "commit" is a commit message or a pull request's text, and "listing" a list of paths. "lookup" is a search for
 * something, and what Baton answered: it is kept for the search by phrase, and left out of the one by words.
 * "private" is what never leaves the machine, such as a `!!` command.
 */
export const KINDS = ["prompt", "commit", "reply", "arguments", "output", "listing", "lookup", "private"] as const;

export type Kind = (typeof KINDS)[number];

/** One string of an entry. `position` is the entry's index in its session, and `order` the string's in the entry. */
export type Passage = [position: number, order: number, entryId: string, role: string, text: string];

export interface Block {
  /** Its id within its session, from `placeOf`. */
  place: number;
  /** The position of its first passage. */
  first: number;
  checksum: number;
  /** Its passages, as compressed JSON. */
  packed: Uint8Array;
  filter: Uint8Array;
}

export const PLACES_PER_KIND = 2 ** 22;
export const PLACES_PER_SESSION = 2 ** 25;

export const placeOf = (kind: Kind, ordinal: number): number => KINDS.indexOf(kind) * PLACES_PER_KIND + ordinal;
export const blockId = (session: number, place: number): number => session * PLACES_PER_SESSION + place;
export const sessionOf = (id: number): number => Math.floor(id / PLACES_PER_SESSION);
export const kindOf = (id: number): Kind => KINDS[Math.floor((id % PLACES_PER_SESSION) / PLACES_PER_KIND)] as Kind;
export const isShareable = (id: number): boolean => kindOf(id) !== "private";

/** The lowest and the highest id that a session's blocks of one kind can have. */
export function idRange(session: number, kind: Kind): [number, number] {
  return [blockId(session, placeOf(kind, 0)), blockId(session, placeOf(kind, PLACES_PER_KIND - 1))];
}

export const unpack = (packed: Uint8Array | ArrayBuffer): Passage[] =>
  orFault(() => JSON.parse(inflateSync(packed).toString()));

export function passagesIn(database: Database, id: number): Passage[] {
  const [row] = database.rows<[ArrayBuffer]>("SELECT passages FROM blocks WHERE id = ?", id);
  // A block that is named but not there is damage, as an empty one is.
  return unpack(row?.[0] ?? new ArrayBuffer(0));
}
