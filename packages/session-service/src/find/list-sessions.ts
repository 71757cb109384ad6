import type { CatalogRow, Listing, ListOptions, QueryOptions } from "@baton/session-catalog";
import { notifyProblems, PARTS, type Service } from "../service.ts";
import { type Filters, sessionFilter } from "./session-filter.ts";

export type FindOptions<Row = CatalogRow> = Filters & Pick<ListOptions, "limit" | "byFileTime"> & QueryOptions<Row>;

/** The options as the catalog takes them. Named one by one, since a host passes all its flags. */
export function queryOf<Row>(service: Service, options: FindOptions<Row>): ListOptions & QueryOptions<Row> {
  const { limit, byFileTime, onProgress, countsOnly, signal, allowStale } = options;
  return { ...sessionFilter(service, options), limit, byFileTime, onProgress, countsOnly, signal, allowStale };
}

/** Every agent's sessions, newest first by their last entry, with their number and what could not be read. */
export async function findSessions(service: Service, options: FindOptions = {}): Promise<Listing> {
  return service[PARTS].catalog.history(queryOf(service, options));
}

/** The rows of `findSessions`. Its problems come as notices. */
export async function listSessions(service: Service, options: FindOptions = {}): Promise<CatalogRow[]> {
  const { rows, problems } = await findSessions(service, options);
  notifyProblems(service, problems);
  return rows;
}

/** Reads and indexes all sessions now, so that a later question is answered at once. */
export async function syncSessions(service: Service, { onProgress, signal }: QueryOptions = {}): Promise<void> {
  await service[PARTS].catalog.sync({
    text: true,
    signal,
    onProgress: (done, total) => onProgress?.({ done, total, rows: [] }),
  });
}
