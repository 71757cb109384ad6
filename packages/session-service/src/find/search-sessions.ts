import type { CatalogRow, Listing, Match, SearchOptions } from "@baton/session-catalog";
import { notifyProblems, PARTS, type Service } from "../service.ts";
import { type FindOptions, findSessions, queryOf } from "./list-sessions.ts";

export type SearchSessionsOptions = FindOptions<CatalogRow & Match> & Pick<SearchOptions, "exact" | "typing" | "mask">;

/**
 * The sessions that hold the query's words, best first. Quotes make a phrase. So does an item with several words in a
 * list of a command's arguments, whose quotes the shell has taken, unless no session has that phrase.
 */
export async function searchSessions(
  service: Service,
  query: string | readonly string[],
  options: SearchSessionsOptions = {},
): Promise<Listing<CatalogRow & Match>> {
  const { exact, typing, mask } = options;
  const asked = queryOf(service, options);
  const search = (text: string): Promise<Listing<CatalogRow & Match>> =>
    service[PARTS].catalog.searchWords(text, { ...asked, exact, typing, mask });
  if (typeof query === "string") return search(query);
  const asWords = query.join(" ");
  const asPhrases = query.map((item) => (/\S\s+\S/.test(item) && !/["“”]/.test(item) ? `"${item}"` : item)).join(" ");
  const found = await search(asPhrases);
  return asPhrases === asWords || found.rows[0]?.missing.length === 0 ? found : search(asWords);
}

/** `--list`, and with a phrase `--search`: this folder unless `all` is set, newest first by the time of the file. */
export async function listByFileTime(
  service: Service,
  { all, source, limit, onProgress }: Pick<FindOptions, "all" | "source" | "limit" | "onProgress">,
  phrase?: string,
): Promise<(CatalogRow & { snippet?: string })[]> {
  const options = { all, here: !all, source, limit, onProgress, byFileTime: true };
  const { rows, problems }: Listing<CatalogRow & Partial<Match>> = await (phrase === undefined
    ? findSessions(service, options)
    : searchSessions(service, phrase, { ...options, exact: true }));
  notifyProblems(service, problems);
  return rows.map(({ hits, missing: _, ...row }) => (hits ? { ...row, snippet: hits[0]?.snippet } : row));
}
