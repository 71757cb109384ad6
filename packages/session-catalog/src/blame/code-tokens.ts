// Code is compared as a row of tokens, without what formatters change: spacing, line breaks, quotes, commas,
// semicolons, round brackets and braces. A token is 24 bits: a hash, and two flags.

export const STARTS_LINE = 1;
/** In a line that the edit added or removed, as opposed to one that it only shows. */
export const CHANGED = 2;
export const FLAG_BITS = 2;

const [WORD, SIGN, IGNORED] = [0, 1, 2];
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[\w$]/.test(character) ? WORD : code <= 32 || "'\"`,;(){}.\\".includes(character) ? IGNORED : SIGN;
});
const classOf = (code: number): number =>
  code < 128 ? (CLASSES[code] as number) : code === 0xa0 || code === 0xfeff ? IGNORED : WORD;

/** The hashes of a line's words and signs. `size` counts their characters. */
export function tokensOf(line: string): { hashes: number[]; size: number } {
  const hashes: number[] = [];
  let size = 0;
  for (let at = 0; at < line.length; ) {
    const first = line.charCodeAt(at++);
    const kind = classOf(first);
    // A notebook holds its lines as JSON strings, each ending in `\n`.
    if (first === 0x5c && line[at] === "n") at++;
    if (kind === IGNORED) continue;
    const start = at - 1;
    let hash = mix(0, first);
    for (; kind === WORD && at < line.length && classOf(line.charCodeAt(at)) === WORD; at++) {
      hash = mix(hash, line.charCodeAt(at));
    }
    size += first < 0x2e80 ? at - start : 2 * (at - start);
    // A rule or a table's border is as long as the formatter makes it.
    if (kind === SIGN && line[at] === line[start] && line[at + 1] === line[start]) {
      while (line[at] === line[start]) at++;
      hash = mix(hash, first);
    }
    hashes.push(hash >>> 10);
  }
  return { hashes, size };
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** One number for the hashes from `start` to `end`, small enough for the engine's fast integers. */
export function keyOf(tokens: ArrayLike<number>, start: number, end: number, flagBits = FLAG_BITS): number {
  let key = 0;
  for (let at = start; at < end; at++) key = mix(key, (tokens[at] as number) >> flagBits);
  return key >>> 2;
}

/** The lines' tokens in one row, with their flags. */
export function flagged(lines: number[][], changed: readonly boolean[]): number[] {
  const tokens: number[] = [];
  for (const [number, hashes] of lines.entries()) {
    let flags = STARTS_LINE | (changed[number] ? CHANGED : 0);
    for (const hash of hashes) {
      tokens.push((hash << FLAG_BITS) | flags);
      flags &= ~STARTS_LINE;
    }
  }
  return tokens;
}

export function packTokens(tokens: number[]): Buffer {
  const bytes = Buffer.allocUnsafe(tokens.length * 3);
  for (let at = 0; at < tokens.length; at++) bytes.writeUIntBE(tokens[at] as number, at * 3, 3);
  return bytes;
}

export function unpackTokens(bytes: Uint8Array): number[] {
  const tokens = new Array<number>(Math.ceil(bytes.length / 3));
  for (let at = 0; at < bytes.length; at += 3) {
    tokens[at / 3] = ((bytes[at] as number) << 16) | ((bytes[at + 1] as number) << 8) | (bytes[at + 2] as number);
  }
  return tokens;
}
