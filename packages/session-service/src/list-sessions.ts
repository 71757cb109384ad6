import type { CatalogRow, ListOptions, SearchHit } from "@baton/session-catalog";
import { defaultSource, type Service } from "./service.ts";

export interface FindOptions<Row = CatalogRow> extends ListOptions<Row> {
  /** Every project's sessions. Otherwise those of `cwd`, which is by default the service's. */
  all?: boolean;
}

/** Every agent's sessions, newest first. */
export function listSessions(service: Service, options: FindOptions = {}): Promise<CatalogRow[]> {
  return service.catalog.list(scoped(service, options));
}

/** The sessions that hold `text`. */
export function searchSessions(
  service: Service,
  text: string,
  options: FindOptions<SearchHit> = {},
): Promise<SearchHit[]> {
  return service.catalog.search(text, scoped(service, options));
}

function scoped<Row>(service: Service, { all, ...options }: FindOptions<Row>): ListOptions<Row> {
  const cwd = all ? undefined : (options.cwd ?? service.cwd);
  return { ...options, cwd, source: options.source ?? defaultSource(service) };
}
