import { KINDS, type Kind, kindOf, sessionOf } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import type { Mark } from "./marks.ts";
import { phraseOf, queryOf, type Term } from "./terms.ts";
import { NEAR_WORDS } from "./tokens.ts";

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
};
/** What two words that stand near each other add. */
const NEAR_WORTH: Record<Kind, number> = { ...WORTH, arguments: 0.5, output: 0.2, listing: 0 };
const TITLE_WORTH = 6;
const NEAR_CHARACTERS = 40;
/** The number of pairs grows with the square of this. */
const PAIRED_TERMS = 4;

export interface Ranked extends IndexedRow {
  score: number;
  /** For each term, the blocks that hold it. */
  blocks: number[][];
  /** The blocks in which two terms stand near each other, once for each pair. */
  near: number[];
  titleMarks: Mark[];
  /** The indexes of the terms that it lacks. */
  missing: number[];
}

/** The rows that hold any term: those with the most terms first, and among them the best. Ties keep their order. */
export function rank(
  database: Database,
  rows: IndexedRow[],
  terms: Term[],
  marksIn: (text: string) => Mark[],
): Ranked[] {
  const all = rows.map(({ row, firstEntryId, sessions }): Ranked => {
    const titleMarks = marksIn(row.title);
    return { row, firstEntryId, sessions, score: 0, blocks: terms.map(() => []), near: [], titleMarks, missing: [] };
  });
  const bySession = new Map(all.flatMap((one) => one.sessions.map(({ id }) => [id, one] as const)));
  const matching = (query: string): Map<Ranked, number[]> => {
    const found = new Map<Ranked, number[]>();
    for (const id of database.json<number[]>("SELECT json_group_array(rowid) FROM words(?)", query)) {
      const one = bySession.get(sessionOf(id));
      if (one && !found.get(one)?.push(id)) found.set(one, [id]);
    }
    return found;
  };

  const rarities = terms.map((term, at) => {
    const found = matching(queryOf(term));
    const rarity = Math.log(1 + (all.length + 1) / (found.size + 1));
    for (const one of all) {
      const blocks = found.get(one) ?? [];
      const isInTitle = one.titleMarks.some((mark) => mark.term === at);
      one.blocks[at] = blocks;
      one.score += rarity * (worthOf(one, blocks, WORTH) + (isInTitle ? TITLE_WORTH : 0));
      if (blocks.length === 0 && !isInTitle) one.missing.push(at);
    }
    return rarity;
  });

  const paired = [...rarities.entries()].sort((a, b) => b[1] - a[1]).slice(0, PAIRED_TERMS);
  for (const [index, [a, rarityOfA]] of paired.entries()) {
    for (const [b, rarityOfB] of paired.slice(index + 1)) {
      const found = matching(`NEAR(${phraseOf(terms[a] as Term)} ${phraseOf(terms[b] as Term)}, ${NEAR_WORDS})`);
      const share = (rarityOfA + rarityOfB) / (paired.length - 1);
      for (const one of all) {
        const blocks = found.get(one) ?? [];
        if (blocks.length > 0) one.near = one.near.concat(blocks);
        one.score += share * (worthOf(one, blocks, NEAR_WORTH) + (areNear(one.titleMarks, a, b) ? TITLE_WORTH : 0));
      }
    }
  }
  return all
    .filter(({ missing }) => missing.length < terms.length)
    .sort((a, b) => a.missing.length - b.missing.length || b.score - a.score);
}

/** How much a block says about its session, for choosing the places to show. */
export const worthOfBlock = (id: number): number => WORTH[kindOf(id)];

/** Grows with the number of blocks, and with their share of the session. An original and its copy do not add up. */
function worthOf({ sessions }: Ranked, blocks: number[], worth: Record<Kind, number>): number {
  let best = 0;
  for (const { id, sizes } of blocks.length > 0 ? sessions : []) {
    const counts = new Map<Kind, number>();
    for (const block of blocks) {
      if (sessionOf(block) === id) counts.set(kindOf(block), (counts.get(kindOf(block)) ?? 0) + 1);
    }
    let sum = 0;
    for (const [kind, count] of counts) {
      const share = count / (sizes[KINDS.indexOf(kind)] || count);
      sum += worth[kind] * (0.5 + 0.25 * (1 - 1 / count) + 0.25 * share);
    }
    best = Math.max(best, sum);
  }
  return best;
}

function areNear(marks: Mark[], a: number, b: number): boolean {
  const isNear = (one: Mark, other: Mark): boolean =>
    Math.max(one.start - other.end, other.start - one.end) <= NEAR_CHARACTERS;
  return marks.some((one) => one.term === a && marks.some((other) => other.term === b && isNear(one, other)));
}
