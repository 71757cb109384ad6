import type { Listing, RankedRow, SearchOptions } from "@baton/session-catalog";
import type { Service } from "../service.ts";
import type { FindOptions } from "./list-sessions.ts";
import { sessionFilter } from "./session-filter.ts";

export type SearchSessionsOptions = FindOptions<RankedRow> & Pick<SearchOptions, "typing" | "mask">;

/**
 * The sessions that hold the query's words, best first. Quotes make a phrase. So does an item with several words in a
 * list of a command's arguments, whose quotes the shell has taken, unless no session has that phrase.
 */
export async function searchSessions(
  service: Service,
  query: string | readonly string[],
  options: SearchSessionsOptions = {},
): Promise<Listing<RankedRow>> {
  const { limit, onProgress, signal, typing, mask, remembered } = options;
  const search = (text: string): Promise<Listing<RankedRow>> =>
    service.catalog.searchWords(text, {
      ...sessionFilter(service, options),
      limit,
      onProgress,
      signal,
      typing,
      mask,
      remembered,
    });
  if (typeof query === "string") return search(query);
  const asWords = query.join(" ");
  const asPhrases = query.map((item) => (/\S\s+\S/.test(item) && !/["“”]/.test(item) ? `"${item}"` : item)).join(" ");
  const found = await search(asPhrases);
  return asPhrases === asWords || found.rows[0]?.missing.length === 0 ? found : search(asWords);
}
