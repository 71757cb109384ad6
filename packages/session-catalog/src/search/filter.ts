// FTS5 finds words, and the search by phrase must also find parts of them. So each block has a filter: a bitmap with a
// bit for every four bytes in a row of its case-folded words, each with a space on both sides. It can rule a block out,
// and never rules one in.
import type { SqlValue } from "../text-index/database.ts";
import { isBetweenWords } from "../text-index/distinct-runs.ts";

const CHARACTERS_PER_BYTE = 5;
const SPACE = 0x20;
const SMALLEST_BYTES = 32;
/** More would rule out hardly any more blocks. */
const MOST_TESTED = 24;

const folded = new Uint16Array(0x10000);

/** Equal for characters that match each other. Those beyond 16 bits are all 0, since their halves do not fold. */
export function fold(unit: number): number {
  if (unit >= 0xd800 && unit <= 0xdfff) return 0;
  folded[unit] ||= String.fromCharCode(unit).toLowerCase().toUpperCase().toLowerCase().charCodeAt(0);
  return folded[unit] as number;
}

/** The last four bytes, where an ASCII character counts as one and any other as two. */
const shiftIn = (recent: number, unit: number): number => (recent << (unit < 0x80 ? 8 : 16)) | unit;
const hashOf = (recent: number): number => Math.imul(recent ^ (recent >>> 15), 0x9e3779b1) >>> 8;
/** Those are not among a block's words. */
const mayBeLineNumber = (recent: number): boolean =>
  [0, 8, 16, 24].every((shift) => ((recent >>> shift) & 0xff) <= 0x39);

/** Its size is a power of two, so that a hash picks a bit by a mask. */
export function filterOf(runs: string[]): Uint8Array {
  const length = runs.reduce((sum, run) => sum + run.length, 0);
  const bits = new Uint8Array(2 ** Math.round(Math.log2(length / CHARACTERS_PER_BYTE + SMALLEST_BYTES)));
  const mask = bits.length - 1;
  for (const run of runs) {
    for (let at = 0, recent = SPACE; at <= run.length; at++) {
      const code = at < run.length ? run.charCodeAt(at) : SPACE;
      const unit = folded[code] || fold(code);
      if (unit !== 0) recent = shiftIn(recent, unit);
      if (recent >>> 24 === 0) continue;
      const hash = hashOf(recent);
      (bits[(hash >>> 3) & mask] as number) |= 1 << (hash & 7);
    }
  }
  return bits;
}

/** An SQL condition on the column `bits`, false only for a block that does not hold `text`. */
export function filterTest(text: string): { sql: string; values: SqlValue[] } {
  const hashes = new Set<number>();
  let recent = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isBetween = isBetweenWords(code);
    const unit = isBetween ? SPACE : fold(code);
    if (unit !== 0) recent = shiftIn(recent, unit);
    // Before it has four bytes, what precedes the text would count too.
    if (recent >>> 24 !== 0 && !mayBeLineNumber(recent)) hashes.add(hashOf(recent));
    if (isBetween) recent = SPACE;
  }
  const tested = [...hashes].slice(0, MOST_TESTED);
  // SQL cannot read a byte as a number, but it can look for it among the bytes that have a bit set.
  const withBit = (bit: number): Uint8Array =>
    Uint8Array.from({ length: 256 }, (_, byte) => byte).filter((byte) => byte & (1 << bit));
  return {
    sql: ["1", ...tested.map(() => "instr(?, substr(bits, ? % length(bits) + 1, 1))")].join(" AND "),
    values: tested.flatMap((hash) => [withBit(hash & 7), hash >>> 3]),
  };
}
