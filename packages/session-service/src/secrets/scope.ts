import { isAbsolute, sep } from "node:path";
import { archivedKey, isArchived, storageIdOf } from "@baton/session-backup";
import { type CatalogRow, needsText, type Snapshot } from "@baton/session-catalog";
import type { SourceProblem } from "@baton/session-import";
import { type Filters, sessionFilter } from "../find/session-filter.ts";
import { withSession } from "../refs/open-ref.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import { PARTS, type Service } from "../service.ts";
import type { LiveItem } from "./stored-files.ts";

export type SessionAddress = Pick<CatalogRow, "id" | "source" | "cwd" | "path">;

export interface ScopeOptions extends Filters {
  /** Only this session. */
  ref?: Ref;
  limit?: number;
  signal?: AbortSignal;
}

/** Where a scan looks, and a scrub after it. */
export interface Scope {
  snapshot: Snapshot;
  /** Newest first. A session that only an archive has comes with no items. */
  sessions: { address: SessionAddress; items: LiveItem[]; isDamaged?: boolean }[];
  /** The sessions by their own ids and those of their subagents, under which archives keep them. */
  byId: Map<string, SessionAddress>;
  /** Whether it takes in what belongs to no listed session too. */
  isWhole: boolean;
  source?: string;
  /** Whether a record of a prompt history, which names these ids and folders, belongs to it. */
  takesIn(owners: readonly string[]): boolean;
  problems: SourceProblem[];
}

export async function scopeOf(service: Service, { ref, limit, signal, ...filters }: ScopeOptions): Promise<Scope> {
  const { catalog, archives } = service[PARTS];
  archives.retrySilent();
  const path = ref === undefined ? undefined : (await resolveRef(service, ref)).path;
  const filter = sessionFilter(
    service,
    path ? { all: true, hidden: "too" } : { ...filters, hidden: filters.hidden || "too" },
  );
  const { source, hidden, ...narrowing } = filter;
  const isPlain = !path && !limit && hidden === "too";
  const isWhole = isPlain && Object.values(narrowing).every((value) => value === undefined);
  const snapshot = await catalog.sync({
    ...filter,
    text: needsText(filter),
    skipEvidence: isWhole || undefined,
    signal,
  });
  const listing = await snapshot.list({ ...filter, limit: path ? undefined : limit });
  const isNamed = (row: CatalogRow): boolean => snapshot.filesOf(row.path).some(({ locator }) => locator === path);
  const rows = path ? listing.rows.filter(isNamed) : listing.rows;

  const inventory = new Map(snapshot.inventory().rows.map((item) => [item.locator, item]));
  const sessions: Scope["sessions"] = [];
  const byId = new Map<string, SessionAddress>();
  function add(address: SessionAddress, files: LiveItem[], isDamaged?: boolean): void {
    const items: LiveItem[] = [];
    byId.set(address.id, byId.get(address.id) ?? address);
    for (const { agent, locator, stamp, size } of files) {
      const item = inventory.get(locator);
      const id = item ? storageIdOf(item) : isArchived(locator) ? archivedKey(locator).id : address.id;
      byId.set(id, byId.get(id) ?? address);
      if (inventory.delete(locator) || !agent) items.push({ agent, locator, stamp, size });
    }
    sessions.push({ address, items, isDamaged });
  }
  for (const { id, source, cwd, path, problemCount } of rows)
    add({ id, source, cwd, path }, snapshot.filesOf(path), problemCount > 0);
  for (const item of inventory.values()) {
    if (item.locator === path || (isWhole && (!source || item.agent === source)))
      add({ id: storageIdOf(item), source: item.agent, cwd: item.row?.cwd ?? "", path: item.locator }, [item]);
  }
  if (path && sessions.length === 0) {
    const address = await withSession(service, ref as Ref, ({ session: { header }, source }) => {
      const agent = header.origin?.source ?? (source === "native" ? "baton" : source);
      return { id: header.id, source: agent, cwd: header.cwd, path };
    });
    add(address, isArchived(path) ? [] : [{ locator: path, size: 0 }]);
  }

  const folder = isPlain ? (filter.project ?? filter.cwd) : undefined;
  const isInFolder = (cwd: string): boolean => !!folder && (cwd + sep).startsWith(folder + sep);
  const takesIn = (owners: readonly string[]): boolean =>
    isWhole ||
    owners.some((one) => byId.has(one) || (isAbsolute(one) && isInFolder(one))) ||
    (!!folder && owners.length === 0);
  return { snapshot, sessions, byId, isWhole, source, takesIn, problems: path ? [] : listing.problems };
}
