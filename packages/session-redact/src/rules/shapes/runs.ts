import { charCodes } from "../char-codes.ts";
import { oddnessOfCodes } from "../randomness.ts";

/** An unbroken stretch of the characters that tokens are made of, or the lines of one wrapped base64 text. */
export interface Run {
  start: number;
  end: number;
  /** Without line breaks. */
  text: string;
  wrapped: boolean;
}

const SHORTEST = 16;
const IN_RUN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/.~-]/.test(String.fromCharCode(code))));
const PADDING = /={1,2}(?![\w/$"'{(=])|={1,2}(?=["'](?![\w$/]))|/y;
/** Words and paths stay below this. */
const LEAST_ODDNESS = 0.2;
const BASE64_LINE = /^(?=.*[g-zG-Z])[A-Za-z0-9+/]{48,120}$/;
/** Where base64, openssl, ssh-keygen and mail programs break their lines. */
const LINE_WIDTHS = new Set([60, 64, 70, 72, 76]);
/** The break may be escaped, and the line may be numbered, part of a diff, or one of several joined strings. */
const NEXT_LINE =
  /["', +]{0,4}(?:\r?\n|(?:\\{1,4}r)?\\{1,4}n)(?:["'][, +]{0,3}\r?\n)?[ \t]{0,24}(?:\d{1,6}[→\t][ \t]{0,24})?["'-]?([A-Za-z0-9+/]{2,121}={0,2})(?=$|[\r\n\\"'`<)])/y;

/** The runs that are not plainly words. */
export function findRuns(text: string): Run[] {
  const runs: Run[] = [];
  const { length } = text;
  if (length < SHORTEST) return runs;
  const codes = charCodes(text);
  const inRun = (at: number): boolean => (codes[at] as number) < 128 && IN_RUN[codes[at] as number] === 1;
  // Looking at the far end of the shortest run first skips most characters.
  for (let from = 0; from + SHORTEST <= length; ) {
    let back = from + SHORTEST;
    while (back > from && inRun(back - 1)) back--;
    if (back > from) {
      from = back;
      continue;
    }
    let end = from + SHORTEST;
    while (end < length && inRun(end)) end++;
    const run =
      oddnessOfCodes(codes, from, Math.min(end, from + 200)) < LEAST_ODDNESS ? undefined : runAt(text, from, end);
    if (run) runs.push(run);
    from = Math.max(end, run?.end ?? 0) + 1;
  }
  return runs;
}

function runAt(text: string, from: number, to: number): Run {
  const start = from + leadLength(text, from);
  PADDING.lastIndex = to;
  PADDING.test(text);
  let end = PADDING.lastIndex;
  while (text[end - 1] === ".") end--;
  const line = text.slice(start, end);
  const block = BASE64_LINE.test(line) && wrappedFrom(text, start, line);
  return block || { start, end, text: line, wrapped: false };
}

/** How much of a run's start is the rest of an escape, the sign of a diff, or dots. */
export function leadLength(text: string, start: number): number {
  const before = text[start - 1];
  const first = text[start];
  if (before === "\\") return first === "u" ? 5 : Number(first === "n" || first === "r" || first === "t");
  if (before === "%") return /^[0-9A-F]{2}/.test(text.slice(start, start + 2)) ? 2 : 0;
  if (first === "." || first === "-") return text.slice(start, start + 4).search(/[^.-]|$/);
  return Number(first === "+" && (start === 0 || before === "\n"));
}

function wrappedFrom(text: string, start: number, first: string): Run | undefined {
  const lines = [first];
  let end = start + first.length;
  while ((lines.at(-1) as string).length >= first.length) {
    NEXT_LINE.lastIndex = end;
    const line = NEXT_LINE.exec(text)?.[1];
    if (!line || line.length > first.length + 1) break;
    lines.push(line.length > first.length ? line.slice(1) : line);
    end = NEXT_LINE.lastIndex;
  }
  const joined = lines.join("");
  // A list of keys has lines of one length too, but base64 of that size has its signs.
  const isBlock = lines.length > (LINE_WIDTHS.has(first.length) ? 1 : 2) && /[+/=]|AAAA/.test(joined);
  return isBlock ? { start, end, text: joined, wrapped: true } : undefined;
}
