import { type CatalogRow, isQuestion, type Listing, type Match, type SearchOptions } from "@baton/session-catalog";
import { notifyProblems, PARTS, type Service } from "../service.ts";
import { type FindOptions, findSessions, queryOf } from "./list-sessions.ts";

export type SearchSessionsOptions = FindOptions<CatalogRow & Match> &
  Pick<SearchOptions, "exact" | "typing" | "mask" | "detailed">;

/**
 * The sessions that answer a query, best first. Quotes make a phrase. So does an item with several words in a list of a
 * command's arguments, whose quotes the shell has taken, unless it is a question or no session has that phrase.
 */
export async function searchSessions(
  service: Service,
  query: string | readonly string[],
  options: SearchSessionsOptions = {},
): Promise<Listing<CatalogRow & Match>> {
  const { exact, typing, mask, detailed } = options;
  const { catalog } = service[PARTS];
  const asked = { ...queryOf(service, options), exact, typing, mask, detailed };
  if (typeof query === "string") return catalog.searchWords(query, asked);
  // A session in which the same was asked must not stand in for the one that answers.
  const isPhrase = (item: string): boolean => /\S\s+\S/.test(item) && !/["“”\n]/.test(item) && !isQuestion(item);
  const phrases = query.filter(isPhrase).map((item) => item.trim().normalize("NFKC"));
  const asPhrases = query.map((item) => (isPhrase(item) ? `"${item}"` : item)).join(" ");
  const hasPhrases = ({ missing }: Match): boolean => !phrases.some((phrase) => missing.includes(phrase));
  const otherwise = (rows: Match[]): string | undefined =>
    phrases.length === 0 || rows.some(hasPhrases) ? undefined : query.join(" ");
  return catalog.searchWords(asPhrases, { ...asked, otherwise });
}

/** `--list`, and with a phrase `--search`: this folder unless `all` is set, newest first by the time of the file. */
export async function listByFileTime(
  service: Service,
  { all, source, limit, onProgress }: Pick<FindOptions, "all" | "source" | "limit" | "onProgress">,
  phrase?: string,
): Promise<(CatalogRow & { snippet?: string })[]> {
  const options = { all, here: !all, source, limit, onProgress, countsOnly: true, byFileTime: true };
  const { rows, problems }: Listing<CatalogRow & Partial<Match>> = await (phrase === undefined
    ? findSessions(service, options)
    : searchSessions(service, phrase, { ...options, exact: true }));
  notifyProblems(service, problems);
  return rows.map(({ hits, missing: _, ...row }) => (hits ? { ...row, snippet: hits[0]?.snippet } : row));
}
