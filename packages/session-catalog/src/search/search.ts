import type { CatalogRow, Match, SearchOptions } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { exactMatches } from "./exact.ts";
import { hitsOf, type Masking } from "./hits.ts";
import { markerOf } from "./marks.ts";
import { rank } from "./rank.ts";
import { type Term, termsOf } from "./terms.ts";

/** With fewer sessions that hold every word, those that hold the most follow. */
const FEW = 5;

const DEFAULT_LIMIT = 50;

/** Checks a query, and gives the function that answers it. */
export function searchFor(
  query: string,
  options: SearchOptions,
): (database: Database, rows: IndexedRow[]) => { rows: (CatalogRow & Match)[]; total: number } {
  const { exact, limit = exact ? Infinity : DEFAULT_LIMIT, mask, shareable } = options;
  const terms = exact ? [] : termsOf(query, options.typing);
  // A query such as `=>` has no word, and so is looked for as it is.
  const literal = (exact ? query : query.trim().replace(/^"(.*?)"?$/, "$1")).normalize();
  return (database, rows) => {
    if (terms.length === 0) {
      const found = literal
        ? exactMatches(database, rows, literal, { ...options, limit: exact ? limit : Infinity })
        : [];
      return { rows: found.slice(0, limit), total: found.length };
    }
    const marksIn = markerOf(terms);
    const { ranked, matches } = rank(database, rows, terms, marksIn, shareable);
    const complete = ranked.filter(({ missing }) => missing.length === 0).length;
    const tolerated = complete < FEW ? (ranked[complete]?.missing.length ?? 0) : 0;
    const found = ranked.filter(({ missing }) => missing.length <= tolerated);
    return {
      total: found.length,
      rows: found.slice(0, limit).map((one) => ({
        ...one.row,
        hits: hitsOf(database, one, matches, marksIn, maskingOf(one.row)),
        missing: one.missing.map((at) => terms[at]?.text ?? ""),
      })),
    };
  };

  /** A mask may rewrite the very words that were asked for, as it does a home folder. */
  function maskingOf(row: CatalogRow): Masking | undefined {
    if (!mask) return undefined;
    const marksIn = markerOf([...terms, ...termsOf(mask(query, row), options.typing)].filter(isFirstOfIts));
    return { mask: (text) => mask(text, row), marksIn };
  }
}

const isFirstOfIts = ({ text }: Term, at: number, terms: Term[]): boolean =>
  terms.findIndex((term) => term.text === text) === at;
