import { isArchived, storageIdOf } from "@baton/session-backup";
import type { SourceProblem } from "@baton/session-import";
import { SessionServiceError } from "../errors.ts";
import { findSessions } from "../find/list-sessions.ts";
import { type Filters, sessionFilter } from "../find/session-filter.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import type { WriteChoice } from "./archives.ts";
import { itemAt } from "./delete-session.ts";

/** Narrows a backup. Unlike a list, it takes every project and the hidden sessions unless a filter says otherwise. */
export interface BackupScope extends Filters {
  ref?: Ref;
  /** Only the newest so many. */
  limit?: number;
}

const filtersOf = (scope: BackupScope): Filters => ({ ...scope, all: !scope.here, hidden: scope.hidden || "too" });

function isFiltered(service: Service, scope: BackupScope): boolean {
  const { hidden, source: _, ...filter } = sessionFilter(service, filtersOf(scope));
  return [hidden === true, scope.source, scope.limit, ...Object.values(filter)].some(Boolean);
}

export const isNarrowed = (service: Service, scope: BackupScope): boolean =>
  scope.ref !== undefined || isFiltered(service, scope);

/** The ids of the chosen sessions, and the places that may hold more of them. Undefined stands for all. */
export async function sessionsInScope(
  service: Service,
  scope: BackupScope & Pick<WriteChoice, "onProgress">,
): Promise<{ ids: Set<string>; problems: SourceProblem[] } | undefined> {
  if (!isNarrowed(service, scope)) return undefined;
  const { ref, limit, onProgress } = scope;
  if (ref === undefined) {
    const { rows, problems } = await findSessions(service, { ...filtersOf(scope), limit, onProgress });
    if (rows.length === 0) service.notify({ kind: "warning", message: "No session matches the filters." });
    return { ids: new Set(rows.map(({ id }) => id)), problems };
  }
  if (isFiltered(service, scope)) throw new SessionServiceError("bad-options", "Pass a REF or filters, not both.");
  const { path: newest, otherPaths = [] } = await resolveRef(service, ref);
  const path = [newest, ...otherPaths].find((one) => !isArchived(one));
  if (!path) throw new SessionServiceError("bad-options", "That session is only in an archive. Restore it first.");
  return { ids: new Set([storageIdOf(await itemAt(service, path))]), problems: [] };
}
