import type { CatalogRow } from "./row.ts";
import { type IndexedRow, textsOf } from "./text-index/indexed-rows.ts";

export interface Placed {
  row: CatalogRow;
  /** Of two sessions that hold the same work, the one with the lower number did it, and the other copied it. */
  seniority: number;
}

/** Each session by its id in the index's tables. */
export function bySeniority(rows: IndexedRow[]): Map<number, Placed> {
  const named = new Map(rows.flatMap(({ row }) => [row.id, row.path].map((name) => [name, row] as const)));
  const started = (row: CatalogRow): number => Date.parse(row.created) || +row.modified;
  const keyed = rows.map((indexed) => {
    // A fork may keep its parent's dates, or even be given earlier ones, and still comes after it.
    const line = new Set([indexed.row]);
    for (const { parentSession } of line) {
      const parent = named.get(parentSession ?? "");
      if (parent) line.add(parent);
    }
    return { ...indexed, start: Math.max(...[...line].map(started)), depth: line.size };
  });
  // A copy that names no parent starts with the same entry as its original, and usually goes on for longer.
  keyed.sort((a, b) => a.start - b.start || a.depth - b.depth || +a.row.modified - +b.row.modified);
  return new Map(
    keyed.flatMap((indexed, seniority) => textsOf(indexed).map(({ id }) => [id, { row: indexed.row, seniority }])),
  );
}
