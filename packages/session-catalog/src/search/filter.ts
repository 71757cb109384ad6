// A filter is a bitmap of the hashes of short stretches of a session's text, unescaped and case-folded. Text that holds
// the needle has all the needle's bits, so a filter can rule a session out and never rules one in.
import { endianness } from "node:os";
import { foldedAt, IGNORED } from "./fold.ts";

const MIN_BITS_LOG = 13;
/** The smallest filter. Every filter is a whole number of these. */
export const PAGE_BYTES = 2 ** MIN_BITS_LOG / 8;
const MAX_BITS_LOG = 24;
const MAX_FILL = 0.3;

/** The ASCII characters that stand for themselves in JSON, folded; 0 for every other byte. */
const PLAIN = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x80 || byte === 0x5c ? 0 : byte >= 0x41 && byte <= 0x5a ? byte + 32 : byte,
);

/**
 * Sets a bit for every four bytes in a row. Rare words are often made of common fours, so five letters in a row set two
 * more, as the one stretch of a Japanese word does, and six a third. A smaller bitmap takes fewer bits of the same hash,
 * which is what lets a filter be halved. The hashing is written out, since this loop sees every byte of every session.
 */
function addText(words: Int32Array, json: Uint8Array): void {
  const mask = words.length - 1;
  const plain = PLAIN;
  // The last four bytes, an ASCII character counting as one and any other as two.
  let recent = 0;
  // Five bits for each of the last six characters, as far back as they are letters.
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
    letters = ((letters << 5) | (unit - 0x60)) & 0x3fffffff & ~(((unit - 0x61) | (0x7a - unit)) >> 31);
    if (recent >>> 24 === 0) continue;
    const four = Math.imul(recent ^ (recent >>> 15), 0x9e3779b1);
    (words[(four >>> 13) & mask] as number) |= 1 << (four >>> 8);

    const telling = unit < 0x80 ? letters & 0x1ffffff : recent >>> 1;
    if (telling < 0x100000) continue;
    const five = Math.imul(telling ^ (telling >>> 15), 0x85ebca6b);
    const six = letters < 0x2000000 ? 0 : 1 << (Math.imul(letters, 0xc2b2ae35) >>> 27);
    (words[(five >>> 13) & mask] as number) |= (1 << (five >>> 8)) | (1 << (five >>> 3)) | six;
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

/** `bitmap` is a whole filter, or the page of it that holds the bit. */
export function hasBit(bitmap: Buffer, bit: number): boolean {
  return ((bitmap[(bit >>> 3) % bitmap.length] as number) & (1 << (bit & 7))) !== 0;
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
