// FTS5 says which blocks hold a word, but not where. This finds the places again, by the same rules.
import { stemmer } from "stemmer";
import type { Spelling, Term } from "./terms.ts";
import { LETTER, splitHumps, unaccented, uncoloured, WORD, withoutMarks } from "./tokens.ts";

export interface Mark {
  start: number;
  end: number;
  /** The index of the term that matches here. */
  term: number;
  spelling: Spelling;
}

/** Finds terms in a text, in the text's order: in any spelling, or in those that it is known to have. */
export type Marker = (text: string, only?: readonly Spelling[]) => Mark[];

const WORD_HERE = new RegExp(WORD, "uy");
const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, "u");
const STARTS_WITH_LETTER = new RegExp(`^${LETTER}`, "u");
const BETWEEN_WORDS = /[^\p{L}\p{N}]*/uy;
/** The usual word, found without the tests for every script. */
const PLAIN_WORD = /([\t-\r -/:-@[-`{-~]*)([A-Za-z\d]{1,200})(?![^\t-\r -/:-@[-`{-~\u2010-\u2027])/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds a terminal's escape sequences
const NEEDS_CLEANING = /[\x1b\u00c0-\u024f\u1e00-\u1eff]/;
const MOST_MARKS = 100;
/** Enough for any word, so that a hit inside megabytes of encoded data costs no more than another. */
const LONGEST_WORD = 200;

const stemOf = (word: string): string => stemmer(withoutMarks(word));

export function markerOf(terms: Term[]): Marker {
  const searches = new Map<Spelling, { term: number; tests: WordTest[]; root: RegExp }>();
  for (const [term, { spellings }] of terms.entries()) {
    for (const spelling of spellings) {
      const { words, isPrefix } = spelling;
      const tests = words.map((word, at) => wordTest(word, isPrefix && at === words.length - 1));
      searches.set(spelling, { term, tests, root: patternOf(rootOf(words[0] as string), "g") });
    }
  }
  const all = [...searches.keys()];
  const anyRoot = patternOf(Array.from(searches.values(), ({ root }) => root.source).join("|"));
  return (original, only) => {
    const text = NEEDS_CLEANING.test(original) ? unaccented(uncoloured(original)) : original;
    const marks: Mark[] = [];
    for (const spelling of only ?? (anyRoot.test(text) ? all : [])) {
      const { term, tests, root } = searches.get(spelling) as NonNullable<ReturnType<typeof searches.get>>;
      const earlier = marks.length;
      root.lastIndex = 0;
      for (let found = root.exec(text); found && marks.length < earlier + MOST_MARKS; found = root.exec(text)) {
        const start = found.index;
        const end = startsWord(text, start) ? endOfWords(text, start, tests) : undefined;
        if (end === undefined) continue;
        // A better spelling of the term has the place.
        const isTaken = (mark: Mark): boolean => mark.term === term && mark.start < end && mark.end > start;
        if (marks[earlier - 1]?.term !== term || !marks.some(isTaken)) marks.push({ start, end, term, spelling });
      }
    }
    return marks.sort((a, b) => a.start - b.start);
  };
}

/** Unicode's case folding is slow, and of no use for ASCII. */
const patternOf = (source: string, flags = ""): RegExp =>
  new RegExp(source, flags + (/^[\w|ß(?:)]*$/.test(source) ? "i" : "iu"));

/** A pattern for what every inflection of a word starts with. A stem's last letter can differ, as in "copi" for "copy". */
function rootOf(word: string): string {
  const stem = stemOf(word);
  if (/[\u05d0-\u06ff]/.test(stem)) return [...stem].join("\\p{M}*");
  return (/^[a-z]{3,}$/.test(stem) ? stem.replace(/[eil]$/, "") : stem).replaceAll("ss", "(?:ss|ß)");
}

function startsWord(text: string, at: number): boolean {
  const [before, here] = [text.charAt(at - 1), text.charAt(at)];
  // The usual cases, which spare the tests for every script.
  if (before < "0") return true;
  if (before >= "a" && before <= "z" && here >= "a" && here <= "z") return false;
  const ahead = text.slice(at, at + 3);
  if (before <= "~" && here <= "~") return !/[A-Za-z\d]/.test(before) || splitHumps(before + ahead)[1] === " ";
  return !ENDS_IN_LETTER.test(before) || !STARTS_WITH_LETTER.test(ahead);
}

/** Says how much of a word in a text is the wanted one: all, the first part of a name, or 0. */
type WordTest = (word: string) => number;

function wordTest(wanted: string, mayGoOn: boolean): WordTest {
  const stem = stemOf(wanted);
  const isWanted = (word = ""): boolean => (mayGoOn ? stemOf(word).startsWith(stem) : stemOf(word) === stem);
  const lengths = new Map<string, number>();
  return (word) => {
    const length = lengths.get(word) ?? [splitHumps(word).split(" ", 1)[0], word].find(isWanted)?.length ?? 0;
    lengths.set(word, length);
    return length;
  };
}

/** Where the wanted words end, if they follow each other from `start`. */
function endOfWords(text: string, start: number, tests: WordTest[]): number | undefined {
  let at = start;
  for (const test of tests) {
    PLAIN_WORD.lastIndex = at;
    const [, between, word] = PLAIN_WORD.exec(text) ?? anyWord(text, at);
    const length = test(word ?? "");
    if (length === 0) return undefined;
    at += (between?.length ?? 0) + length;
  }
  return at;
}

function anyWord(text: string, from: number): [unknown, between: string, word?: string] {
  BETWEEN_WORDS.lastIndex = from;
  const between = BETWEEN_WORDS.exec(text)?.[0] ?? "";
  const at = from + between.length;
  WORD_HERE.lastIndex = 0;
  return [undefined, between, WORD_HERE.exec(text.slice(at, at + LONGEST_WORD))?.[0]];
}
