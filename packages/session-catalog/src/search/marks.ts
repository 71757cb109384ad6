// FTS5 says which blocks hold a term, but keeps no text to point into. This finds the places again, by the same rules.
import { stemmer } from "stemmer";
import type { Term } from "./terms.ts";
import { splitHumps, UNSPACED, uncoloured } from "./tokens.ts";

export interface Mark {
  start: number;
  end: number;
  /** The index of the term that matches here. */
  term: number;
}

const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
const WORD = `(?=[\\p{L}\\p{N}])[${UNSPACED}]|(?:${LETTER})+`;
const WORDS = new RegExp(WORD, "gu");
const WORD_HERE = new RegExp(WORD, "uy");
const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, "u");
const STARTS_WITH_LETTER = new RegExp(`^${LETTER}`, "u");
const BETWEEN_WORDS = /[^\p{L}\p{N}]*/uy;
const ACCENTED = /[\u00c0-\u024f\u1e00-\u1eff]/g;
const PLAIN = /^[\t-\r -~]*$/;
const MOST_MARKS = 40;
/** Enough for any word, so that a hit inside megabytes of encoded data costs no more than another. */
const LONGEST_WORD = 200;

/** Keeps every offset as it is. */
const unaccented = (text: string): string => text.replace(ACCENTED, (letter) => letter.normalize("NFD").charAt(0));
const stemOf = (word: string): string => stemmer(word.replace(/[\u0300-\u036f]/g, ""));

/** Gives a function that finds the terms in a text, in the text's order. */
export function markerOf(terms: Term[]): (text: string) => Mark[] {
  const spellings = terms.flatMap(({ text, isPrefix }, term) =>
    [...new Set([text, splitHumps(text)])].flatMap((spelling) => {
      // A lone accent has no stem, and a search for nothing would never move on.
      const words = (unaccented(spelling.normalize()).match(WORDS) ?? []).filter(stemOf);
      if (!words[0]) return [];
      return {
        term,
        tests: words.map((word, at) => wordTest(word, isPrefix && at === words.length - 1)),
        root: new RegExp(rootOf(words[0]), "giu"),
      };
    }),
  );
  return (original) => {
    const text = PLAIN.test(original) ? original : unaccented(uncoloured(original));
    const marks: Mark[] = [];
    for (const { term, tests, root } of spellings) {
      let count = 0;
      root.lastIndex = 0;
      for (let found = root.exec(text); found && count < MOST_MARKS; found = root.exec(text)) {
        const start = found.index;
        const end = startsWord(text, start) ? endOfWords(text, start, tests) : undefined;
        if (end === undefined) continue;
        // Two spellings of a term can match in one place.
        const twin = marks.find((mark) => mark.start === start && mark.term === term);
        if (twin) twin.end = end;
        else marks.push({ start, end, term });
        count++;
      }
    }
    return marks.sort((a, b) => a.start - b.start);
  };
}

/** What every inflection of a word starts with. A stem's last letter can differ, as in "copi" for "copy". */
function rootOf(word: string): string {
  const stem = stemOf(word);
  return /^[a-z]{3,}$/.test(stem) ? stem.replace(/[eil]$/, "") : stem;
}

function startsWord(text: string, at: number): boolean {
  const before = text.slice(Math.max(at - 1, 0), at);
  const ahead = text.slice(at, at + 3);
  // The two usual cases, which spare the tests for every script.
  if (before === " ") return true;
  if (before >= "a" && before <= "z" && ahead >= "a" && ahead < "{") return false;
  return !ENDS_IN_LETTER.test(before) || !STARTS_WITH_LETTER.test(ahead) || splitHumps(before + ahead)[1] === " ";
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
    BETWEEN_WORDS.lastIndex = at;
    BETWEEN_WORDS.test(text);
    at = BETWEEN_WORDS.lastIndex;
    WORD_HERE.lastIndex = 0;
    const length = test(WORD_HERE.exec(text.slice(at, at + LONGEST_WORD))?.[0] ?? "");
    if (length === 0) return undefined;
    at += length;
  }
  return at;
}
