import { SessionCatalogError } from "../errors.ts";
import { quoted, splitHumps } from "./tokens.ts";

const MOST_TERMS = 32;
const LONGEST_QUERY = 2000;
/** Shorter beginnings match too many words to be quick, or of use. */
const SHORTEST_PREFIX = 3;
const TERM = /["“„]([^"“”]*)["“”]?|[^\s"“„]+/g;

/** A word of a query, or a phrase. */
export interface Term {
  text: string;
  /** Whether its last word may go on. */
  isPrefix: boolean;
}

/** `typing` says that the last word may be unfinished. What has no letter or digit is left out. */
export function termsOf(query: string, typing = false): Term[] {
  const terms = new Map<string, Term>();
  for (const { 0: whole, 1: phrase, index } of query.slice(0, LONGEST_QUERY + 1).matchAll(TERM)) {
    const text = (phrase ?? whole).normalize("NFKC").trim();
    const isLast = index + whole.length === query.length && /[\p{L}\p{N}]$/u.test(whole);
    const isPrefix = typing && isLast && text.length >= SHORTEST_PREFIX;
    if (/[\p{L}\p{N}]/u.test(text)) terms.set(text.toLowerCase(), { text, isPrefix });
  }
  if (terms.size > MOST_TERMS || query.length > LONGEST_QUERY) {
    const message = `A search takes at most ${MOST_TERMS} words or phrases, and ${LONGEST_QUERY} characters`;
    throw new SessionCatalogError("limit", message);
  }
  return [...terms.values()];
}

/** The term as one FTS5 phrase. */
export const phraseOf = ({ text, isPrefix }: Term): string => quoted(text) + (isPrefix ? "*" : "");

/** The FTS5 query for a term. A name also matches its parts: `parseConfig` finds `parse_config`. */
export function queryOf(term: Term): string {
  return [...new Set([phraseOf(term), phraseOf({ ...term, text: splitHumps(term.text) })])].join(" OR ");
}
