import * as z from "zod/mini";
import { type Names, PIECE_NAME, sessionTagOf } from "../names.ts";

const count = z.int().check(z.nonnegative());
const pieceName = z.string().check(z.regex(PIECE_NAME));

const pieceRecord = z.object({ name: pieceName, bases: z.array(pieceName), own: count, hints: z.string() });

const fileRecord = z.object({
  name: z.string(),
  size: count,
  sha256: z.string(),
  modified: z.number(),
  stamp: z.string(),
  /** A last line that was still being written is left out. */
  unfinished: z.optional(z.boolean()),
  damaged: z.optional(z.boolean()),
  /** Index in `pieces`, offset in that piece's content, length. */
  parts: z.array(z.tuple([count, count, count])),
});

const stateRecord = z.object({
  agent: z.string(),
  id: z.string(),
  machine: z.string(),
  home: z.string(),
  storedAt: z.string(),
  summary: z.record(z.string(), z.unknown()),
  files: z.array(fileRecord),
  pieces: z.array(pieceRecord),
});

export type PieceRecord = z.infer<typeof pieceRecord>;
export type FileRecord = z.infer<typeof fileRecord>;
export type StateRecord = z.infer<typeof stateRecord>;
export type NamedState = StateRecord & { readonly name: string };

export function serializeState(names: Names, state: StateRecord, sequence: number): { name: string; content: Buffer } {
  // Parsing drops a `name`, and refuses to store what could not be read back.
  const content = Buffer.from(JSON.stringify(stateRecord.parse(state)));
  const tags = `${names.sessionTag(state)}-${names.machineTag(state.machine, state.home)}`;
  return { name: `${tags}-${sequence}-${names.contentHash(content)}`, content };
}

export function parseState(names: Names, name: string, content: Buffer): NamedState {
  const state = stateRecord.parse(JSON.parse(content.toString()));
  const partsExist = state.files.every(({ parts }) => parts.every(([piece]) => piece < state.pieces.length));
  if (!partsExist || names.sessionTag(state) !== sessionTagOf(name)) throw new Error("Not a state of this session");
  return { ...state, name };
}

/** Names of the pieces that reading the file takes, bases included. */
export function piecesUsedBy(file: FileRecord, { pieces }: StateRecord): string[] {
  return file.parts.flatMap(([index]) => {
    const { name, bases } = pieces[index] as PieceRecord;
    return [name, ...bases];
  });
}
