// A filter is a bitmap of the hashes of every four bytes in a row of a session's text, unescaped and case-folded. Text
// that holds the needle has all the needle's bits, so a filter can rule a session out and never rules one in.

const BACKSLASH = 0x5c;
const MIX = 0x9e3779b1;
const IGNORED = 0;
const MIN_BITS_LOG = 10;
const MAX_BITS_LOG = 25;
const MAX_FILL = 0.3;

const ASCII = Uint8Array.from({ length: 128 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 32 : byte));
const ESCAPED = ASCII.map((_, byte) => "\b\t\n\f\r".charCodeAt("btnfr".indexOf(String.fromCharCode(byte))) || byte);
const folded = new Uint16Array(0x10000);

/** Equal for characters that match each other. Those beyond 16 bits and those that were undecodable are left out. */
export function fold(unit: number): number {
  if ((unit >= 0xd800 && unit <= 0xdfff) || unit === 0xfffd) return IGNORED;
  folded[unit] ||= String.fromCharCode(unit).toLowerCase().toUpperCase().toLowerCase().charCodeAt(0);
  return folded[unit] as number;
}

/**
 * Turns JSON text into the stream that is hashed, in place, and returns its length. An ASCII character is one byte of
 * it and any other two, so two Japanese characters fill a gram.
 */
function normalize(bytes: Uint8Array): number {
  const { length } = bytes;
  let out = 0;
  for (let at = 0; at < length; ) {
    const byte = bytes[at++] as number;
    if (byte < 0x80 && byte !== BACKSLASH) {
      bytes[out++] = ASCII[byte] as number;
      continue;
    }
    const second = bytes[at] ?? 0;
    let unit = IGNORED;
    if (byte === BACKSLASH && second === 0x75) {
      const value = hexAt(bytes, at + 1);
      if (value < 0) continue;
      unit = fold(value);
      at += 5;
    } else if (byte === BACKSLASH) {
      unit = ESCAPED[second] ?? IGNORED;
      at++;
    } else if ((second & 0xc0) !== 0x80) continue;
    else if (byte >= 0xc2 && byte < 0xe0) {
      unit = fold(((byte & 0x1f) << 6) | (second & 0x3f));
      at++;
    } else if (byte >= 0xe0 && byte < 0xf0 && ((bytes[at + 1] ?? 0) & 0xc0) === 0x80) {
      const value = ((byte & 0x0f) << 12) | ((second & 0x3f) << 6) | ((bytes[at + 1] as number) & 0x3f);
      unit = value < 0x800 ? IGNORED : fold(value);
      at += 2;
    }
    if (unit >= 0x80) bytes[out++] = unit >> 8;
    if (unit !== IGNORED) bytes[out++] = unit;
  }
  return out;
}

/** The value of four hex digits, or -1. */
function hexAt(bytes: Uint8Array, start: number): number {
  let value = 0;
  for (let at = start; at < start + 4; at++) {
    const digit = "0123456789abcdef".indexOf(String.fromCharCode(ASCII[bytes[at] ?? 0] ?? 0));
    if (digit === -1) return -1;
    value = value * 16 + digit;
  }
  return value;
}

/** A smaller bitmap takes the low bits of the same hash, which is what lets a filter be halved. */
const hashOf = (gram: number): number => {
  const mixed = Math.imul(gram, MIX);
  return mixed ^ (mixed >>> 15);
};

export function gramsOf(spelling: string): number[] {
  const bytes = Buffer.from(spelling);
  const length = normalize(bytes);
  return Array.from({ length: Math.max(length - 3, 0) }, (_, at) => hashOf(bytes.readInt32BE(at)));
}

export function mayContain(filter: Uint8Array, grams: number[]): boolean {
  const mask = filter.length * 8 - 1;
  return grams.every((hash) => ((filter[(hash & mask) >>> 3] as number) & (1 << (hash & 7))) !== 0);
}

export class FilterBuilder {
  readonly #bits: Uint8Array;

  constructor(textBytes: number) {
    const log = Math.min(Math.max(Math.ceil(Math.log2(textBytes + 1)) + 1, MIN_BITS_LOG), MAX_BITS_LOG);
    this.#bits = new Uint8Array(2 ** (log - 3));
  }

  /** Takes whole lines of JSON, and overwrites them. */
  add(bytes: Uint8Array): void {
    const length = normalize(bytes);
    const bits = this.#bits;
    const mask = bits.length * 8 - 1;
    let gram = 0;
    for (let at = 0; at < length; at++) {
      gram = (gram << 8) | (bytes[at] as number);
      const hash = hashOf(gram) & mask;
      (bits[hash >>> 3] as number) |= 1 << (hash & 7);
    }
  }

  /** Halves the bitmap for as long as it stays sparse. */
  finish(): Uint8Array {
    let words = new Int32Array(this.#bits.buffer);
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
    return new Uint8Array(words.buffer);
  }
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
