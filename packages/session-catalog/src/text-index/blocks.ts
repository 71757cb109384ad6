// A session's text is stored in blocks: passages of one kind, compressed together. A block is also a row of the
// full-text table, so a match says what kind of text it is in, and a snippet costs one small block.
import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from "node:zlib";
import { type Database, IndexFault, orFault } from "./database.ts";

/**
 * "said" is the conversation, with commit messages and pull requests' text. "failure" is the output of a call that
 * failed, "file" what a tool read, and "listing" a list of paths. "lookup" is a search for something, and what Baton answered: it is kept for the
 * search by phrase, and left out of the one by words. "private" is what never leaves the machine, such as a `!!` command.
 */
export const KINDS = ["said", "arguments", "failure", "output", "file", "listing", "lookup", "private"] as const;

export type Kind = (typeof KINDS)[number];

/** One string of an entry. */
export interface Passage {
  /** The entry's index in its session. */
  position: number;
  /** The string's index in the entry. */
  order: number;
  entryId: string;
  role: string;
  /** Set for what the user typed, and for what the model only thought. */
  part?: "prompt" | "thinking";
  text: string;
}

export interface Block {
  /** Its id within its session, from `placeOf`. */
  place: number;
  /** The positions of its first and last passages. */
  first: number;
  last: number;
  checksum: number;
  packed: Uint8Array;
  filter: Uint8Array;
  /** What FTS5 is given. */
  words: string;
}

const PLACES_PER_KIND = 2 ** 22;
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

type Head = [position: number, order: number, entryId: string, role: string, length: number, part: Passage["part"] | 0];

/** Twice as quick as deflate's quickest, and as small. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 } };

/** A line of JSON, and then `texts`: the passages' own, joined by line breaks. So they need no escaping. */
export function pack(passages: Passage[], texts: string): Pick<Block, "packed" | "checksum"> {
  const heads = passages.map(
    ({ position, order, entryId, role, text, part }): Head => [position, order, entryId, role, text.length, part ?? 0],
  );
  // A copy, because a view would take all of zlib's buffer with it to another thread.
  const packed = new Uint8Array(brotliCompressSync(`${JSON.stringify(heads)}\n${texts}`, BROTLI));
  return { packed, checksum: crc32(packed) };
}

export function unpack(packed: Uint8Array): Passage[] {
  return orFault(() => {
    const all = brotliDecompressSync(packed, { chunkSize: packed.length * 4 + 64 }).toString();
    let end = all.indexOf("\n");
    return (JSON.parse(all.slice(0, end)) as Head[]).map(([position, order, entryId, role, length, part]) => {
      end += length + 1;
      return { position, order, entryId, role, part: part || undefined, text: all.slice(end - length, end) };
    });
  });
}

const damaged = (): IndexFault => new IndexFault("a block of its text is damaged");

/** A block's bytes, checked. Undefined if there is no such block. */
export function packedIn(database: Database, id: number): Uint8Array | undefined {
  const [row] = database.rows<[ArrayBuffer, number]>("SELECT passages, checksum FROM blocks WHERE id = ?", id);
  if (!row) return undefined;
  const packed = new Uint8Array(row[0]);
  // Brotli has no checksum of its own.
  if (crc32(packed) !== row[1]) throw damaged();
  return packed;
}

export function passagesIn(database: Database, id: number): Passage[] {
  const packed = packedIn(database, id);
  if (!packed) throw damaged();
  return unpack(packed);
}
