import { blockId, isShareable, type Kind, kindOf } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import { type IndexedRow, type IndexedText, textsOf } from "../text-index/indexed-rows.ts";
import { wordMatcher } from "../text-index/words.ts";
import type { Mark } from "./marks.ts";
import { phraseOf, queryOf, type Term } from "./terms.ts";
import { NEAR_WORDS } from "./tokens.ts";
import { NO_MATCH, weigher } from "./worths.ts";

/**
 * What a word is worth in each kind of text. One match earns half of it and no number of them more than all, so that
 * any amount of tool arguments and output stays below one mention in the conversation.
 */
const WORTH: Record<Kind, number> = {
  prompt: 8,
  commit: 8,
  reply: 6,
  arguments: 1.6,
  output: 0.5,
  listing: 0.1,
  lookup: 0,
  private: 0.5,
};
/** What two words that stand near each other add. */
const NEAR_WORTH: Record<Kind, number> = { ...WORTH, arguments: 0.5, output: 0.2, listing: 0, private: 0.2 };
const TITLE_WORTH = 6;
const NEAR_CHARACTERS = 40;
/** The number of pairs grows with the square of this. */
const PAIRED_TERMS = 4;
/** Two words that are each in so many blocks, and in most, stand near each other by chance. Finding where is slow. */
const MANY_BLOCKS = 10_000;

export interface Ranked extends IndexedRow {
  score: number;
  /** The indexes of the terms that it lacks. */
  missing: number[];
}

/** The ids of the blocks that match, in rising order, and so by session and then by kind. */
export interface Matches {
  /** For each term. */
  terms: number[][];
  /** For each pair of terms, where they stand near each other. */
  pairs: number[][];
}

/** The rows that hold any term: those with the most terms first, and among them the best. Ties keep their order. */
export function rank(
  database: Database,
  rows: IndexedRow[],
  terms: Term[],
  marksIn: (text: string) => Mark[],
  shareable = false,
): { ranked: Ranked[]; matches: Matches } {
  const { weigh, blockCount } = weigher(rows);
  const matchingAny = wordMatcher(
    database,
    rows.flatMap((row) => textsOf(row).map(({ id }) => id)),
  );
  const matching = (query: string): number[] =>
    shareable ? matchingAny(query).filter(isShareable) : matchingAny(query);
  const singles = terms.map((term, at) => {
    const blocks = matching(queryOf(term));
    const worths = weigh(blocks, WORTH);
    const holders = worths.reduce((count, worth) => count + Number(worth !== NO_MATCH), 0);
    return { term, at, blocks, worths, rarity: Math.log(1 + (rows.length + 1) / (holders + 1)) };
  });
  const everywhere = Math.max(MANY_BLOCKS, blockCount / 2);
  const paired = singles.toSorted((a, b) => b.rarity - a.rarity).slice(0, PAIRED_TERMS);
  const pairs = paired.flatMap((a, index) =>
    paired
      .slice(index + 1)
      .filter((b) => Math.min(a.blocks.length, b.blocks.length) < everywhere)
      .map((b) => {
        const blocks = matching(`NEAR(${phraseOf(a.term)} ${phraseOf(b.term)}, ${NEAR_WORDS})`);
        const share = (a.rarity + b.rarity) / (paired.length - 1);
        return { a: a.at, b: b.at, blocks, worths: weigh(blocks, NEAR_WORTH), share };
      }),
  );

  const all = rows.map(({ row, firstEntryId, sessions, subagents }, index): Ranked => {
    const titleMarks = marksIn(row.title.normalize("NFKC"));
    const missing: number[] = [];
    let score = 0;
    for (const { at, worths, rarity } of singles) {
      const isInTitle = titleMarks.some((mark) => mark.term === at);
      score += rarity * (Math.max(worths[index] as number, 0) + (isInTitle ? TITLE_WORTH : 0));
      if (worths[index] === NO_MATCH && !isInTitle) missing.push(at);
    }
    for (const { a, b, worths, share } of pairs) {
      score += share * (Math.max(worths[index] as number, 0) + (areNear(titleMarks, a, b) ? TITLE_WORTH : 0));
    }
    return { row, firstEntryId, sessions, subagents, score, missing };
  });
  const ranked = all
    .filter(({ missing }) => missing.length < terms.length)
    .sort((a, b) => a.missing.length - b.missing.length || b.score - a.score);
  return { ranked, matches: { terms: singles.map(({ blocks }) => blocks), pairs: pairs.map(({ blocks }) => blocks) } };
}

/** Those of the blocks that are these sessions'. */
export function blocksOf(sessions: IndexedText[], blocks: number[]): number[] {
  return sessions
    .flatMap(({ id }) => blocks.slice(countBelow(blocks, blockId(id, 0)), countBelow(blocks, blockId(id + 1, 0))))
    .sort((a, b) => a - b);
}

/** How much a block says about its session, for choosing the places to show. */
export const worthOfBlock = (id: number): number => WORTH[kindOf(id)];

function countBelow(rising: number[], value: number): number {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((rising[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function areNear(marks: Mark[], a: number, b: number): boolean {
  const isNear = (one: Mark, other: Mark): boolean =>
    Math.max(one.start - other.end, other.start - one.end) <= NEAR_CHARACTERS;
  return marks.some((one) => one.term === a && marks.some((other) => other.term === b && isNear(one, other)));
}
