import type { CatalogRow } from "@baton/session-catalog";

export interface Placed {
  row: CatalogRow;
  /** How many forks away from the first of its family. */
  depth: number;
}

/** Puts each fork under its parent. `rows` are newest first, and a family goes where its newest member was. */
export function inFamilies(rows: readonly CatalogRow[]): Placed[] {
  const byName = new Map<string | undefined, CatalogRow>();
  for (const row of rows.toReversed()) byName.set(row.id, row).set(row.path, row);
  const children = new Map<CatalogRow | undefined, CatalogRow[]>();
  const linked = new Set<CatalogRow>();
  for (const newest of rows) {
    const climbed = new Set<CatalogRow>();
    for (let row: CatalogRow | undefined = newest; row && !linked.has(row); ) {
      linked.add(row);
      climbed.add(row);
      const named: CatalogRow | undefined = row.parentSession ? byName.get(row.parentSession) : undefined;
      // Headers can name each other in a ring.
      const parent: CatalogRow | undefined = named && !climbed.has(named) ? named : undefined;
      if (!children.has(parent)) children.set(parent, []);
      children.get(parent)?.push(row);
      row = parent;
    }
  }

  const placed: Placed[] = [];
  const pending: Placed[] = (children.get(undefined) ?? []).map((row) => ({ row, depth: 0 })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    placed.push(next);
    for (const row of children.get(next.row)?.toReversed() ?? []) pending.push({ row, depth: next.depth + 1 });
  }
  return placed;
}

/** The sessions that this one was forked or handed off from, as far as they are still there. */
export function ancestorsOf(row: CatalogRow, all: readonly CatalogRow[]): CatalogRow[] {
  const line = new Set([row]);
  for (const { parentSession: name } of line)
    for (const parent of name ? all.filter(({ id, path }) => id === name || path === name) : []) line.add(parent);
  return [...line].slice(1);
}

/** The other sessions that are linked to this one by their parents, up and down. */
export function familyOf(id: string, rows: CatalogRow[]): CatalogRow[] {
  const family = new Set(rows.filter((row) => row.id === id));
  const isChildOf = ({ parentSession }: CatalogRow, { id, path }: CatalogRow): boolean =>
    parentSession === id || parentSession === path;
  // Two forks repeat the same turns, also once their parent is gone.
  const areLinked = (a: CatalogRow, b: CatalogRow): boolean =>
    isChildOf(a, b) || isChildOf(b, a) || (a.parentSession !== undefined && a.parentSession === b.parentSession);
  for (const member of family) for (const row of rows) if (areLinked(row, member)) family.add(row);
  return [...family].filter((row) => row.id !== id);
}
