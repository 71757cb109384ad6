import type { PieceRecord } from "../states/state-record.ts";
import type { Anchors } from "./anchors.ts";

const ANCHORS_PER_HINT = 64;
const MIN_HINTS = 4;
const MAX_HINTS = 64;
/** By how many the hits must outnumber the misses at one end of a piece. */
const RUN_LEAD = 6;
/** Bounds on the bases of one piece, and so on the memory and the reads that unpacking it takes. */
const MAX_BASES = 64;
const MAX_BASE_BYTES = 16 << 20;

/** A few anchors from all over a piece, by which a later fork finds it. Base64 of 32-bit hashes. */
export function chooseHints(hashes: Int32Array): string {
  // What repeats within one session, such as field names, also occurs in unrelated ones.
  const mask = 2 ** Math.ceil(Math.log2(hashes.length * 8 + 1)) - 1;
  const counts = new Uint8ClampedArray(mask + 1);
  for (let at = 0; at < hashes.length; at++) (counts[(hashes[at] as number) & mask] as number)++;
  const kept = new Int32Array(hashes.length);
  let length = 0;
  for (let at = 0; at < hashes.length; at++) {
    const hash = hashes[at] as number;
    if (counts[hash & mask] === 1) kept[length++] = hash;
  }
  const unique = kept.subarray(0, length);
  const pool = unique.length >= MIN_HINTS ? unique : Int32Array.from(new Set(hashes));
  const count = Math.min(pool.length, MAX_HINTS, MIN_HINTS + Math.floor(hashes.length / ANCHORS_PER_HINT));
  const hints = Buffer.alloc(count * 4);
  for (let at = 0; at < count; at++) {
    hints.writeInt32LE(pool[Math.floor(((at + 0.5) * pool.length) / count)] as number, at * 4);
  }
  return hints.toString("base64");
}

/** Finds the stored pieces that new bytes probably repeat. A wrong guess costs only time, as bytes are compared. */
export class HintIndex {
  readonly #pieces = new Map<number, PieceRecord>();
  /** A bit for each hint. Nearly all anchors are none, and this says so far sooner than the map. */
  readonly #sieve = new Int32Array(1 << 17);

  add(piece: PieceRecord): void {
    for (const hint of hintsOf(piece)) {
      if (!this.#pieces.has(hint)) this.#pieces.set(hint, piece);
      (this.#sieve[hint >>> 15] as number) |= 1 << hint;
    }
  }

  /** Names of the pieces that the content looks like a fork of, those that it shares most with first. */
  similarTo({ hashes }: Anchors, contentBytes: number): string[] {
    const seen = new Set<number>();
    const sieve = this.#sieve;
    for (let at = 0; at < hashes.length; at++) {
      const hash = hashes[at] as number;
      if ((sieve[hash >>> 15] as number) & (1 << hash) && this.#pieces.has(hash)) seen.add(hash);
    }
    const candidates = new Set([...seen].map((hash) => this.#pieces.get(hash) as PieceRecord));
    let room = MAX_BASE_BYTES;
    // Once the likeliest should cover the content, more bases would only repeat them, and each takes time to search.
    let uncovered = contentBytes;
    return [...candidates]
      .map((piece) => ({ piece, hits: hintsOf(piece).map((hint) => seen.has(hint)) }))
      .filter(({ hits }) => shareOf(hits) >= 0.7 || startsWithRun(hits) || startsWithRun(hits.toReversed()))
      .sort((a, b) => b.piece.own * shareOf(b.hits) - a.piece.own * shareOf(a.hits))
      .slice(0, MAX_BASES)
      .filter(({ piece, hits }) => {
        const isNeeded = uncovered > 0;
        uncovered -= piece.own * shareOf(hits);
        room -= piece.own;
        return isNeeded && room >= 0;
      })
      .map(({ piece }) => piece.name);
  }
}

function hintsOf({ hints }: PieceRecord): number[] {
  const bytes = Buffer.from(hints, "base64");
  const values: number[] = [];
  for (let at = 0; at + 4 <= bytes.length; at += 4) values.push(bytes.readInt32LE(at));
  return values;
}

function shareOf(hits: readonly boolean[]): number {
  return hits.filter(Boolean).length / hits.length;
}

/**
 * A fork repeats one stretch of its parent. Scattered hits are sessions that read the same files, and are left apart,
 * so that one damaged piece does not cost them all.
 */
function startsWithRun(hits: readonly boolean[]): boolean {
  let lead = 0;
  return hits.some((hit) => {
    lead += hit ? 1 : -1;
    return lead >= RUN_LEAD;
  });
}
