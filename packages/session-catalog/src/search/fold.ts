/** For a character that takes no part in a filter. */
export const IGNORED = 0;

const folded = new Uint16Array(0x10000);

/** Equal for characters that match each other. Those beyond 16 bits and those that were undecodable are left out. */
export function fold(unit: number): number {
  if ((unit >= 0xd800 && unit <= 0xdfff) || unit === 0xfffd) return IGNORED;
  folded[unit] ||= String.fromCharCode(unit).toLowerCase().toUpperCase().toLowerCase().charCodeAt(0);
  return folded[unit] as number;
}

/**
 * The character at `at` in JSON text, where it is an escape or more than one byte: folded, in the low 16 bits, with
 * the number of bytes that it takes above them. Damage is skipped a byte or two at a time.
 */
export function foldedAt(bytes: Uint8Array, at: number): number {
  const first = bytes[at] as number;
  const second = bytes[at + 1] ?? 0;
  if (first === 0x5c && second !== 0x75) return (2 << 16) | (ESCAPED[second] as number);
  if (first === 0x5c) {
    const value = hexAt(bytes, at + 2);
    return value < 0 ? 1 << 16 : (6 << 16) | fold(value);
  }
  if ((second & 0xc0) !== 0x80 || first < 0xc2 || first >= 0xf0) return 1 << 16;
  if (first < 0xe0) return (2 << 16) | fold(((first & 0x1f) << 6) | (second & 0x3f));
  const third = bytes[at + 2] ?? 0;
  const value = ((first & 0x0f) << 12) | ((second & 0x3f) << 6) | (third & 0x3f);
  return (third & 0xc0) !== 0x80 || value < 0x800 ? 1 << 16 : (3 << 16) | fold(value);
}

const ESCAPED = new Uint8Array(256);
for (const letter of 'btnfr"/\\') ESCAPED[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

/** The value of four hex digits, or -1. */
function hexAt(bytes: Uint8Array, start: number): number {
  let value = 0;
  for (let at = start; at < start + 4; at++) {
    const byte = bytes[at] ?? 0;
    const letter = (byte | 0x20) - 0x61;
    if (byte >= 0x30 && byte <= 0x39) value = value * 16 + byte - 0x30;
    else if (letter >= 0 && letter < 6) value = value * 16 + letter + 10;
    else return -1;
  }
  return value;
}
