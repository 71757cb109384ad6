import type { RankedRow } from "../row.ts";
import type { Answer } from "../text-index/ask-index.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { phraseHits } from "./by-phrase.ts";
import { hitsOf } from "./hits.ts";
import { markerOf } from "./marks.ts";
import { rank } from "./rank.ts";
import { type Term, termsOf } from "./terms.ts";

/** With fewer sessions that hold every word, those that hold the most follow. */
const FEW = 5;

/** Checks a query, and gives the function that answers it with the best `limit` sessions. */
export function wordSearch(
  query: string,
  limit: number,
  typing?: boolean,
): (database: Database, rows: IndexedRow[]) => Answer<RankedRow> {
  const terms = termsOf(query, typing);
  const signs = query.trim().replace(/^"(.*?)"?$/, "$1");
  return (database, rows) =>
    terms.length > 0 ? searchByWords(database, rows, terms, limit) : searchBySigns(database, signs ? rows : [], signs, limit);
}

function searchByWords(
  database: Database,
  rows: IndexedRow[],
  terms: Term[],
  limit: number,
): Answer<RankedRow> {
  const marksIn = markerOf(terms);
  const ranked = rank(database, rows, terms, marksIn);
  const complete = ranked.filter(({ missing }) => missing.length === 0).length;
  const tolerated = complete < FEW ? (ranked[complete]?.missing.length ?? 0) : 0;
  const found = ranked.filter(({ missing }) => missing.length <= tolerated);
  return {
    total: found.length,
    rows: found.slice(0, limit).map((one) => ({
      ...one.row,
      hits: hitsOf(database, one, marksIn),
      missing: one.missing.map((at) => terms[at]?.text ?? ""),
    })),
  };
}

/** For a query such as `=>`, which has no word and so is looked for as it is. */
function searchBySigns(
  database: Database,
  rows: IndexedRow[],
  signs: string,
  limit: number,
): Answer<RankedRow> {
  const found = phraseHits(database, rows, signs, Infinity).map(({ row, ...hit }): RankedRow => {
    const start = hit.snippet.indexOf(signs);
    return { ...row, hits: [{ ...hit, marks: start === -1 ? [] : [[start, start + signs.length]] }], missing: [] };
  });
  return { rows: found.slice(0, limit), total: found.length };
}
