// A filter is a bitmap of the hashes of short stretches of a session's text, unescaped and case-folded. Text that holds
// the needle has all the needle's bits, so a filter can rule a session out and never rules one in.
import { endianness } from "node:os";
import { foldedAt, IGNORED } from "./fold.ts";

const MIN_BITS_LOG = 10;
const MAX_BITS_LOG = 24;
const MAX_FILL = 0.3;

/** The ASCII characters that stand for themselves in JSON, folded; 0 for every other byte. */
const PLAIN = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x80 || byte === 0x5c ? 0 : byte >= 0x41 && byte <= 0x5a ? byte + 32 : byte,
);

/** A smaller bitmap takes the low bits of the same hash, which is what lets a filter be halved. */
function setBit(words: Int32Array, mask: number, value: number): void {
  const mixed = Math.imul(value, 0x9e3779b1);
  const bit = (mixed ^ (mixed >>> 15)) & mask;
  (words[bit >>> 5] as number) |= 1 << bit;
}

/**
 * Sets a bit for every four bytes in a row, an ASCII character counting as one and any other as two. Rare words are
 * often made of common fours, so six letters in a row set two more, and so does the one stretch of a Japanese word.
 */
function addText(words: Int32Array, json: Uint8Array): void {
  const mask = words.length * 32 - 1;
  const plain = PLAIN;
  let recent = 0;
  let letters = 0;
  for (let at = 0; at < json.length; ) {
    let unit = plain[json[at] as number] as number;
    if (unit !== 0) at++;
    else {
      const read = foldedAt(json, at);
      at += read >>> 16;
      unit = read & 0xffff;
      if (unit === IGNORED) continue;
    }
    recent = (recent << (unit < 0x80 ? 8 : 16)) | unit;
    // Five bits for each of the last six characters, and all of them cleared by anything but a letter.
    letters = ((letters << 5) | (unit - 0x60)) & 0x3fffffff & ~(((unit - 0x61) | (0x7a - unit)) >> 31);
    if (recent >>> 24 === 0) continue;
    setBit(words, mask, recent);
    const telling = unit >= 0x80 ? recent : letters >>> 25 === 0 ? 0 : letters;
    if (telling === 0) continue;
    setBit(words, mask, Math.imul(telling, 0x85ebca6b));
    setBit(words, mask, Math.imul(telling, 0xc2b2ae35));
  }
}

/** The bits that a text sets, given as JSON spells it. None for a text shorter than a stretch. */
export function bitsOf(spelling: string): number[] {
  const words = new Int32Array(2 ** MAX_BITS_LOG / 32);
  addText(words, Buffer.from(spelling));
  const bits: number[] = [];
  for (let at = 0; at < words.length; at++) {
    for (let word = words[at] as number; word !== 0; word &= word - 1)
      bits.push(at * 32 + 31 - Math.clz32(word & -word));
  }
  return bits;
}

export function hasBits(filter: Buffer, bits: number[]): boolean {
  const mask = filter.length * 8 - 1;
  return bits.every((bit) => (filter.readInt32LE(((bit & mask) >>> 5) * 4) & (1 << bit)) !== 0);
}

export class FilterBuilder {
  readonly #words: Int32Array;

  constructor(textBytes: number) {
    const log = Math.min(Math.max(Math.ceil(Math.log2(textBytes + 1)) + 1, MIN_BITS_LOG), MAX_BITS_LOG);
    this.#words = new Int32Array(2 ** log / 32);
  }

  /** Takes whole lines of JSON, or whole strings with their backslashes doubled. */
  add(json: Uint8Array): void {
    addText(this.#words, json);
  }

  /** Halves the bitmap for as long as it stays sparse. */
  finish(): Buffer {
    let words = this.#words;
    while (words.length * 32 > 2 ** MIN_BITS_LOG) {
      const half = new Int32Array(words.length / 2);
      let set = 0;
      for (let at = 0; at < half.length; at++) {
        half[at] = (words[at] as number) | (words[at + half.length] as number);
        set += bitCount(half[at] as number);
      }
      if (set > half.length * 32 * MAX_FILL) break;
      words = half;
    }
    const filter = Buffer.from(words.buffer);
    return endianness() === "LE" ? filter : filter.swap32();
  }
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
