import type { CatalogRow } from "./row.ts";
import { type IndexedRow, textsOf } from "./text-index/indexed-rows.ts";

export interface Placed {
  row: CatalogRow;
  /** The agent that did the work which is first found here. */
  source: string;
  /** Of two sessions that hold the same work, the one with the lower number did it, and the other copied it. */
  seniority: number;
}

/** Each session by its id in the index's tables. */
export function bySeniority(rows: IndexedRow[]): Map<number, Placed> {
  const named = new Map(rows.flatMap(({ row }) => [row.id, row.path].map((name) => [name, row] as const)));
  // A member could copy another's session and date it back, but cannot set the time of its push.
  const started = (row: CatalogRow): number => Date.parse(row.team?.firstPush ?? row.created) || +row.modified;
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
  // Baton's copy comes after its original, and so is left with what was added to it.
  const texts = keyed.flatMap((indexed) => {
    const all = textsOf(indexed).toSorted((a, b) => Number(!!a.copiedFrom) - Number(!!b.copiedFrom));
    const hasOriginal = indexed.sessions.some(({ copiedFrom }) => !copiedFrom);
    return all.map(({ id, source, copiedFrom }) => ({
      id,
      row: indexed.row,
      source: (!hasOriginal && copiedFrom) || source,
    }));
  });
  return new Map(texts.map(({ id, ...placed }, seniority) => [id, { ...placed, seniority }]));
}
