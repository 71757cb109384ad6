import type { RankedRow, SearchOptions } from "../row.ts";
import type { Answer } from "../text-index/ask-index.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { phraseHits } from "./by-phrase.ts";
import { hitsOf } from "./hits.ts";
import { markerOf } from "./marks.ts";
import { rank } from "./rank.ts";
import { termsOf } from "./terms.ts";

/** With fewer sessions that hold every word, those that hold the most follow. */
const FEW = 5;

const DEFAULT_LIMIT = 50;

/** Checks a query, and gives the function that answers it. */
export function wordSearch(
  query: string,
  options: SearchOptions,
): (database: Database, rows: IndexedRow[]) => Answer<RankedRow> {
  const terms = termsOf(query, options.typing);
  const signs = query.trim().replace(/^"(.*?)"?$/, "$1");
  const { limit = DEFAULT_LIMIT, mask } = options;
  return (database, rows) => {
    if (terms.length === 0) {
      const found = signs ? withSigns(database, rows, signs, mask) : [];
      return { rows: found.slice(0, limit), total: found.length };
    }
    const marksIn = markerOf(terms);
    const { ranked, matches } = rank(database, rows, terms, marksIn);
    const complete = ranked.filter(({ missing }) => missing.length === 0).length;
    const tolerated = complete < FEW ? (ranked[complete]?.missing.length ?? 0) : 0;
    const found = ranked.filter(({ missing }) => missing.length <= tolerated);
    return {
      total: found.length,
      rows: found.slice(0, limit).map((one) => ({
        ...one.row,
        hits: hitsOf(database, one, matches, marksIn, mask),
        missing: one.missing.map((at) => terms[at]?.text ?? ""),
      })),
    };
  };
}

/** A query such as `=>` has no word, and so is looked for as it is. */
function withSigns(database: Database, rows: IndexedRow[], signs: string, mask: SearchOptions["mask"]): RankedRow[] {
  return phraseHits(database, rows, signs, { mask }).map(({ row, ...hit }): RankedRow => {
    const start = hit.snippet.indexOf(signs);
    return { ...row, hits: [{ ...hit, marks: start === -1 ? [] : [[start, start + signs.length]] }], missing: [] };
  });
}
