import { PIECE_NAME, type SessionKey } from "../names.ts";
import type { Repeat } from "./repeats.ts";

/** The most content that one piece stands for. */
export const PIECE_BYTES = 4 << 20;

/** Take this many of the piece's own bytes, then from this base, at this offset, this many. */
type Step = readonly [own: number, base: number, offset: number, length: number];

/**
 * Content that one backup added to one session. Stored as a line of JSON and then the piece's own bytes. Steps copy
 * only from the own bytes of bases, so there are no chains to follow.
 */
export interface Piece extends SessionKey {
  readonly bases: readonly string[];
  readonly steps: readonly Step[];
  readonly own: Buffer;
}

export function makePiece(key: SessionKey, content: Buffer, repeats: Repeat[], baseNames: readonly string[]): Piece {
  const used = [...new Set(repeats.map(({ base }) => base))];
  const own: Buffer[] = [];
  let done = 0;
  const steps = repeats.map(({ start, length, base, offset }): Step => {
    const between = content.subarray(done, start);
    own.push(between);
    done = start + length;
    return [between.length, used.indexOf(base), offset, length];
  });
  const bases = used.map((base) => baseNames[base] as string);
  const rest = content.subarray(done);
  return { agent: key.agent, id: key.id, bases, steps, own: done ? Buffer.concat([...own, rest]) : rest };
}

export function contentOf({ steps, own }: Piece, bases: readonly Piece[]): Buffer {
  if (!steps.length) return own;
  const content = Buffer.alloc(steps.reduce((size, step) => size + step[3], own.length));
  let taken = 0;
  let filled = 0;
  for (const [between, base, offset, length] of steps) {
    content.set(own.subarray(taken, taken + between), filled);
    content.set((bases[base] as Piece).own.subarray(offset, offset + length), filled + between);
    taken += between;
    filled += between + length;
  }
  content.set(own.subarray(taken), filled);
  return content;
}

export function serializePiece({ own, ...header }: Piece): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), own]);
}

export function parsePiece(stored: Buffer): Piece {
  const headerEnd = stored.indexOf("\n");
  const piece: Piece = { ...JSON.parse(stored.toString("utf8", 0, headerEnd)), own: stored.subarray(headerEnd + 1) };
  // Checked by hand, because a schema would copy each of many thousand steps.
  const isStep = (step: Step) =>
    step.length === 4 && step.every((value) => Number.isInteger(value) && value >= 0) && step[1] < piece.bases.length;
  const total = (field: 0 | 3) => piece.steps.reduce((sum, step) => sum + step[field], 0);
  const isValid =
    piece.bases.every((name) => PIECE_NAME.test(name)) &&
    piece.steps.every(isStep) &&
    total(0) <= piece.own.length &&
    total(3) + piece.own.length <= PIECE_BYTES;
  if (!isValid) throw new Error("Not a piece");
  return piece;
}
