// Texts here are bytes, one to a character (latin1), so that what is not valid UTF-8 stays as it is.

export const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
export const asText = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

const SURROGATE_PAIR = String.raw`\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}`;
/** A JSON escape, or a colour code, which can stand in the middle of a secret. */
const ESCAPE = new RegExp(String.raw`${SURROGATE_PAIR}|\\u[\da-fA-F]{4}|\\["\\/bfnrt]|\x1b\[[\d;]*[mK]`, "g");

export interface Unescaped {
  text: string;
  /** Where a stretch of `text` stood before. */
  stretchOf(start: number, end: number): { start: number; end: number };
}

/** Takes off one level of escapes. */
export function unescaped(escaped: string): Unescaped {
  /** Each escape's place in the result, and how far the two texts are apart after it. */
  const escapes: { start: number; end: number; shift: number }[] = [];
  let shift = 0;
  const text = escaped.replace(ESCAPE, (sequence, at: number) => {
    const plain = sequence.startsWith("\\") ? asBytes(JSON.parse(`"${sequence}"`)) : "";
    const start = at - shift;
    shift += sequence.length - plain.length;
    escapes.push({ start, end: start + plain.length, shift });
    return plain;
  });
  function shiftAfter(isBefore: (one: (typeof escapes)[number]) => boolean): number {
    let [low, high] = [0, escapes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(escapes[middle] as (typeof escapes)[number])) low = middle + 1;
      else high = middle;
    }
    return escapes[low - 1]?.shift ?? 0;
  }
  return {
    text,
    stretchOf: (start, end) => ({
      start: start + shiftAfter((one) => one.end <= start),
      end: end + shiftAfter((one) => one.start < end),
    }),
  };
}
