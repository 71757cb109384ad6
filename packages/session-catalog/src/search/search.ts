import { SessionCatalogError } from "../errors.ts";
import type { CatalogRow, Match, SearchOptions } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { copiesIn } from "./copies.ts";
import { exactMatches } from "./exact.ts";
import { hitsOf } from "./hits.ts";
import { type FoundTerm, lookUp, MOST_TERMS } from "./look-up.ts";
import { type Marker, markerOf } from "./marker.ts";
import { placeIn, type WeighedTerm } from "./places.ts";
import { rank } from "./rank.ts";
import type { Display } from "./snippet.ts";
import { parseQuery, type Query } from "./terms.ts";

const DEFAULT_LIMIT = 50;
const LONGEST_QUERY = 4000;

/** Checks a query, and gives the function that answers it. */
export function searchFor(
  query: string,
  options: SearchOptions,
): (database: Database, rows: IndexedRow[]) => { rows: (CatalogRow & Match)[]; total: number } {
  const { exact, limit = exact ? Infinity : DEFAULT_LIMIT, mask, shareable, typing, detailed = 0 } = options;
  if (!exact && query.length > LONGEST_QUERY)
    throw new SessionCatalogError("limit", `A search takes at most ${LONGEST_QUERY} characters`);
  // A query such as `=>` has no word, and so is looked for as it is.
  const literal = (exact ? query : query.trim().replace(/^"(.*?)"?$/, "$1")).normalize();
  return (database, rows) => {
    // Parsed for each try, since `lookUp` changes the terms.
    const typed = exact ? undefined : parseQuery(query, typing);
    if (!typed?.terms.length) {
      const copies = exact ? undefined : copiesIn(database, rows);
      const found = literal
        ? exactMatches(database, rows, literal, { ...options, limit: exact ? limit : Infinity }, copies)
        : [];
      return { rows: found.slice(0, limit), total: found.length };
    }
    const answer = (parsed: Query): ReturnType<typeof rank> & { terms: FoundTerm[]; marksIn: Marker } => {
      const terms = lookUp(database, rows, parsed, shareable);
      const marksIn = markerOf(terms);
      return { terms, marksIn, ...rank(database, rows, { ...parsed, terms, marksIn }, limit) };
    };
    const asTyped = answer(typed);
    // Only reading can tell that no session has `receive-pa` as it is.
    const mayGoOn = !typing && !shareable && asTyped.terms.some(({ shape }) => shape === "compound");
    const { terms, marksIn, ranked, total } =
      asTyped.total === 0 && mayGoOn ? answer(parseQuery(query, true)) : asTyped;
    return {
      total,
      rows: ranked.map((one, at) => {
        const display = mask ? maskedDisplay(terms, (text) => mask(text, one.row)) : { marksIn };
        const hits = hitsOf(one, display, at < detailed ? database : undefined);
        return { ...one.row, hits, missing: one.missing.map(({ text }) => text) };
      }),
    };
  };

  /** A mask may rewrite the very words that were asked for, as it does a home folder. */
  function maskedDisplay(asked: WeighedTerm[], hide: (text: string) => string): Display {
    const hidden = hide(query);
    const rewritten = hidden === query ? [] : parseQuery(hidden.slice(0, LONGEST_QUERY), typing).terms;
    const added = rewritten.filter((term) => !asked.some(({ text }) => text === term.text));
    const terms = [...asked, ...added.map((term) => ({ ...term, weight: 1 / added.length }))].slice(0, MOST_TERMS);
    const marksIn = markerOf(terms);
    return {
      marksIn,
      masked(stretch) {
        const text = hide(stretch.text);
        return text === stretch.text ? stretch : (placeIn(text, terms, marksIn) ?? { text, start: 0, end: 0 });
      },
    };
  }
}
