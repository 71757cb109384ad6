import type { CatalogRow, HistoryOptions, HistoryRow, Listing } from "@baton/session-catalog";
import type { Service } from "../service.ts";
import { type Filters, sessionFilter } from "./session-filter.ts";

export type FindOptions<Row = HistoryRow> = Filters &
  Pick<HistoryOptions<Row>, "limit" | "onProgress" | "signal" | "remembered">;

/** Every agent's sessions, newest first by their last entry, with their number and what could not be read. */
export function findSessions(service: Service, options: FindOptions = {}): Promise<Listing<HistoryRow>> {
  const { limit, onProgress, signal, remembered } = options;
  return service.catalog.history({ ...sessionFilter(service, options), limit, onProgress, signal, remembered });
}

/** The rows of `findSessions`. */
export async function listSessions(service: Service, options: FindOptions = {}): Promise<HistoryRow[]> {
  return (await findSessions(service, options)).rows;
}

/** One folder's sessions, or all, newest first by the time of the file. With `phrase`, those that hold it anywhere. */
export function listByFileTime(
  service: Service,
  options: Pick<FindOptions<CatalogRow>, "all" | "source" | "limit" | "onProgress">,
  phrase?: string,
): Promise<(CatalogRow & { snippet?: string })[]> {
  const { all, source, limit, onProgress } = options;
  const query = { ...sessionFilter(service, { all, here: !all, source }), limit, onProgress };
  return phrase === undefined ? service.catalog.list(query) : service.catalog.search(phrase, query);
}
