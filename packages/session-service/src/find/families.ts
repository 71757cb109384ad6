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
