import { isShareable, kindOf, sessionOf } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import { type IndexedRow, textsOf } from "../text-index/indexed-rows.ts";
import { wordIndex } from "../text-index/words.ts";
import { guessesFor } from "./guesses.ts";
import { synonymsOf } from "./synonyms.ts";
import { type Query, SHORTEST_PREFIX, type Spelling, type Term } from "./terms.ts";

/** Of a longer query, such as a pasted stack trace, the rarest count. Each has a bit in a number. */
export const MOST_TERMS = 31;
/** A word that the conversation has in no more blocks than this may be a slip there too. */
const HARDLY_SAID = 2;
/** Each takes a pass over the vocabulary. */
const MOST_GUESSED = 6;
/** What another spelling or a synonym counts for beside the word that was typed. */
const OTHER_WORTH = 0.5;

/** With the blocks that hold all its words. Only reading them tells if those are in a row. */
type FoundSpelling = Spelling & { blocks: number[] };

/** A term, with what the index knows of it. */
export interface FoundTerm extends Term {
  /** Its share of the query. The rarer it is, the more. */
  weight: number;
  /** The best first. */
  spellings: FoundSpelling[];
}

/**
 * Weighs the terms, and adds what else each may stand for. With `shareable` no word is completed, or a masked
 * password could be spelled out letter by letter.
 */
export function lookUp(database: Database, rows: IndexedRow[], query: Query, shareable = false): FoundTerm[] {
  const texts = rows.flatMap(textsOf);
  const sessions = new Set(texts.map(({ id }) => id));
  const index = wordIndex(database, [...sessions]);
  const isSearched = (id: number): boolean => sessions.has(sessionOf(id)) && (!shareable || isShareable(id));
  const looked = new Map<string, number[]>();
  const blocksWith = (words: string[], isPrefix = false): number[] => {
    const key = `${words} ${isPrefix}`;
    if (!looked.has(key)) looked.set(key, index.blocksWith(words, isPrefix).filter(isSearched));
    return looked.get(key) as number[];
  };
  const withBlocks = (spelling: Spelling): FoundSpelling => ({
    ...spelling,
    blocks: blocksWith(spelling.words, spelling.isPrefix),
  });
  const vocabulary = { startingWith: index.vocabulary, has: (word: string) => blocksWith([word]).length > 0 };
  const all = texts.reduce((sum, { sizes }) => sizes.reduce((a, b) => a + b, sum), 0);
  const rarity = (count: number): number => Math.log(1 + (all - count + 0.5) / (count + 0.5));

  let guessed = 0;
  const meantBy = (word: string, isUnknown: boolean): string[] =>
    guessed++ < MOST_GUESSED ? guessesFor(word, vocabulary, { isUnknown, completes: !shareable }) : [];
  /** For a word that is in no session, or beside other words in hardly any. */
  function guesses({ spellings, shape }: Term, blocks: number[]): Spelling[] {
    const { words = [] } = spellings[0] ?? {};
    const [word = ""] = words;
    const isUnknown = blocks.length === 0;
    const isRare = (): boolean => blocks.filter((id) => kindOf(id) === "said").length <= HARDLY_SAID;
    if (shape === "compound" && isUnknown && words.length <= MOST_GUESSED) {
      const mended = words.map((one) => (vocabulary.has(one) ? one : (meantBy(one, true)[0] ?? one)));
      return [{ words: mended, isPrefix: false, worth: 1 }];
    }
    if (shape === "phrase" || words.length > 1 || word.length < SHORTEST_PREFIX) return [];
    if (!isUnknown && (query.terms.length === 1 || spellings.length > 1 || !isRare())) return [];
    const begun = isUnknown && !shareable ? spellings.map((one) => ({ words: one.words, isPrefix: true })) : [];
    const meant = (/^\p{L}+$/u.test(word) ? meantBy(word, isUnknown) : []).map((one) => ({
      words: [one],
      isPrefix: false,
    }));
    return [...begun, ...meant].map((one) => ({ ...one, worth: isUnknown ? 1 : OTHER_WORTH, isStandIn: !isUnknown }));
  }

  const found = query.terms.map((term): FoundTerm => {
    const [typed, parted] = term.spellings.map(withBlocks) as [FoundSpelling, ...FoundSpelling[]];
    const more = guesses(term, typed.blocks).map(withBlocks);
    const spellings = [typed, parted ?? [], more].flat();
    // The parts of `CloseWithError` are in most blocks, and only the whole says how rare it is.
    const isWhole = typed.blocks.length > 0 && more.length === 0;
    if (parted && isWhole) parted.worth = OTHER_WORTH;
    const count = isWhole ? typed.blocks.length : new Set(spellings.flatMap(({ blocks }) => blocks)).size;
    for (const word of query.isSentence && term.shape === "word" ? synonymsOf(typed.words.join("")) : []) {
      const synonym = withBlocks({ words: [word], isPrefix: false, worth: OTHER_WORTH, isStandIn: true });
      // A frequent word is worth no more for standing in for a rare one.
      synonym.worth *= Math.min(1, rarity(synonym.blocks.length) / rarity(count));
      spellings.push(synonym);
    }
    const known = spellings.filter((one) => one === typed || one === parted || one.blocks.length > 0);
    const isShared = term.shape === "compound" || term.shape === "part";
    // A word that no block has can still be in a title.
    const weight = known.some(({ blocks }) => blocks.length > 0) ? rarity(count) / (isShared ? 2 : 1) : 0.001;
    // The same object, since other terms name it.
    return Object.assign(term, { spellings: known.sort((a, b) => b.worth - a.worth), weight });
  });

  const rarest = new Set(found.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_TERMS));
  const total = [...rarest].reduce((sum, { weight }) => sum + weight, 0);
  for (const term of rarest) term.weight /= total;
  return found.filter((term) => rarest.has(term));
}
