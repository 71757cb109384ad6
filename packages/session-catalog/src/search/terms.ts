import { isQuestion } from "./question.ts";
import { pairsOf, splitHumps, wordsOf } from "./tokens.ts";

/** Shorter beginnings match too many words to be quick, or of use. */
export const SHORTEST_PREFIX = 3;
const ITEM = /["“„]([^"“”]*)["“”]?|[^\s"“„]+/g;
const SIGNS_AROUND = /^[^\p{L}\p{N}]+|(?<=[\p{L}\p{N}\p{M}])[^\p{L}\p{N}\p{M}]+$/gu;
/** The words that make a sentence of keywords. In other languages, such words count little because they are frequent. */
const COMMON = new Set(
  `a about after again all also an and any are as at be because been before being but by can could did do does doing
  for from had has have how i if in instead into is it its just me my no not of on or our out over should so some such
  than that the their them then there these they this those to up us was we were what when where which while who why will
  with would you your`.split(/\s+/),
);
const CONTRACTION = /^(?:([a-z]+)['’](?:s|re|ve|ll|d|m)|[a-z]+n['’]t)$/i;
/** From so many terms on, a query is in its asker's own words. */
const SENTENCE_TERMS = 4;

/** Words in a row, with only spaces or signs between them. */
export interface Spelling {
  words: string[];
  /** Whether its last word may go on. */
  isPrefix: boolean;
  /** What it counts for beside the one that was typed. */
  worth: number;
  /** Set if it only helps the ranking: a session that has no other spelling still lacks the term. */
  isStandIn?: boolean;
}

/** Something to look for. */
export interface Term {
  text: string;
  /** A "compound" such as `src/pay.ts` comes with each "part" of it. */
  shape: "word" | "phrase" | "compound" | "part";
  /** As it was typed, and of a name such as `loadConfig` then its parts. */
  spellings: Spelling[];
  /** The terms that come just before it in the query, common words aside. */
  follows: Set<Term>;
}

export interface Query {
  terms: Term[];
  /** False for a few keywords. */
  isSentence: boolean;
  isQuestion: boolean;
}

/** `typing` says that the last word may be unfinished. What has no letter or digit is left out. */
export function parseQuery(query: string, typing = false): Query {
  const items = Array.from(query.matchAll(ITEM), ({ 0: whole, 1: phrase, index }) => {
    const typed = phrase?.trim() ?? whole.replace(SIGNS_AROUND, "").replace(CONTRACTION, (_, word) => word ?? "not");
    const text = typed.normalize("NFKC");
    const isLast = index + whole.length === query.length && /[\p{L}\p{N}]$/u.test(whole);
    return { text, isQuoted: phrase !== undefined, isPrefix: typing && isLast && text.length >= SHORTEST_PREFIX };
  }).filter(({ text }) => wordsOf(text).length > 0);
  const telling = items.filter(({ text, isQuoted }) => isQuoted || !isCommon(text));

  const terms = new Map<string, Term>();
  let previous: Term | undefined;
  const add = (text: string, shape: Term["shape"], isPrefix: boolean): void => {
    const spellings = [...new Set([text, splitHumps(text)])].map((one) => ({
      words: wordsOf(one),
      isPrefix,
      worth: 1,
    }));
    const key = wordsOf(text).join(" ");
    const term = terms.get(key) ?? { text, shape, spellings, follows: new Set() };
    if (term.shape === "part") term.shape = shape;
    terms.set(key, term);
    if (shape === "compound") return;
    if (previous && previous !== term) term.follows.add(previous);
    previous = term;
  };
  for (const { text, isQuoted, isPrefix } of telling.length > 0 ? telling : items) {
    const parts = isQuoted ? [] : partsOf(text);
    add(text, parts.length > 0 ? "compound" : isQuoted || wordsOf(text).length > 1 ? "phrase" : "word", isPrefix);
    for (const part of parts) add(part, "part", isPrefix && text.endsWith(part) && part.length >= SHORTEST_PREFIX);
  }
  const isSentence = terms.size >= SENTENCE_TERMS || (telling.length > 1 && telling.length < items.length);
  return { terms: [...terms.values()], isSentence, isQuestion: isQuestion(query) };
}

const isCommon = (word: string): boolean => COMMON.has(word.toLowerCase());

/** What stands between signs, and of a script without spaces each two characters. */
function partsOf(text: string): string[] {
  const parts = (text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).flatMap((run) => {
    const words = wordsOf(run);
    return words.length === 1 ? run : [...pairsOf(words), ...words.filter((word) => word.length > 1)];
  });
  return parts.filter((part) => part !== text && !isCommon(part));
}
