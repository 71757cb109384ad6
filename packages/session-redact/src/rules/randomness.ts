import { charCodes } from "./char-codes.ts";
import { SHARE } from "./thresholds.ts";

/** For each letter, those that often follow it in words and identifiers. They make 96% of such pairs, and 40% of all. */
const FOLLOWERS = `a:bcdfgiklmnprstuvy b:aceijlorsuy c:acehiklmorstu d:adeilorsu e:abcdefgilmnopqrstvwxy f:aefilortuy
  g:aehilnorsu h:aeiort i:abcdefglmnoprstvxz j:eos k:eis l:adegilostuy m:abeimopsu n:acdefgiklnostuv
  o:abcdfgiklmnoprstuvw p:aehiloprstuy q:u r:acdefgiklmnoprstuvy s:acehiklmnopstuy t:acdehiloprstuy
  u:abcdefgilmnprst v:aeio w:aehinor x:ceipt y:npst z:e`;

const USUAL_PAIRS = new Uint8Array(32 * 32);
const pairIndex = (first: number, second: number): number => (first & 31) * 32 + (second & 31);
for (const row of FOLLOWERS.split(/\s+/)) {
  for (let at = 2; at < row.length; at++) USUAL_PAIRS[pairIndex(row.charCodeAt(0), row.charCodeAt(at))] = 1;
}

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isLetter = (code: number): boolean => isLower(code) || isUpper(code);

/**
 * The share of neighbouring characters that a person would not have put together: a letter beside a digit, a rare pair
 * of letters, a change of case that starts no word. Identifiers stay near 0.1, and random text near 0.7.
 */
export function oddness(text: string): number {
  return oddnessOfCodes(charCodes(text), 0, text.length);
}

export function oddnessOfCodes(codes: Uint16Array, start: number, end: number): number {
  let pairs = 0;
  let odd = 0;
  for (let at = start + 1; at < end; at++) {
    const first = codes[at - 1] as number;
    const second = codes[at] as number;
    if (!isLetter(first) || !isLetter(second)) {
      if ((isLetter(first) && isDigit(second)) || (isDigit(first) && isLetter(second))) {
        pairs++;
        odd++;
      }
      continue;
    }
    pairs++;
    if (isUpper(second) && at + 2 < end && startsWord(codes, at)) continue;
    if ((isLower(first) && isUpper(second)) || !USUAL_PAIRS[pairIndex(first, second)]) odd++;
  }
  return odd / Math.max(pairs, 1);
}

function startsWord(codes: Uint16Array, at: number): boolean {
  const second = codes[at + 1] as number;
  return (
    isLower(second) && isLower(codes[at + 2] as number) && USUAL_PAIRS[pairIndex(codes[at] as number, second)] === 1
  );
}

/** An alphabet, `abcdef123456` or one bit over and over: odd, but typed by hand. */
export function isPatterned(text: string): boolean {
  let steps = 0;
  const triples = new Set<string>();
  for (let at = 1; at < text.length; at++) {
    const code = text.charCodeAt(at) | 32;
    const follows = (back: number): boolean => code - (text.charCodeAt(at - back) | 32) === 1;
    if (follows(1) || follows(2)) steps++;
    triples.add(text.slice(at - 1, at + 2));
  }
  return steps > text.length * SHARE.steps || triples.size < text.length * SHARE.triples;
}
