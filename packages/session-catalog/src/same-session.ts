import type { CatalogRow } from "./row.ts";

/** Whether two rows with one id are one session: the same agent's, or an original and Baton's copy of it. */
export function isSameSession(a: CatalogRow, b: CatalogRow): boolean {
  const [own, ...more] = [a, b].filter((row) => row.source === "baton");
  // Two of Baton's own files can each hold work, so neither hides the other.
  if (more.length > 0) return a.archived !== undefined || b.archived !== undefined;
  return own ? own.origin !== undefined || a.created === b.created : a.source === b.source;
}

/** Groups the items that are one session, and keeps the order of each group's first. */
export function bySession<Item extends { row: CatalogRow }>(items: Item[]): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = [];
  const byId = new Map<string, Item[][]>();
  for (const item of items) {
    const twins = byId.get(item.row.id) ?? [];
    const group = twins.find((group) => group.every((other) => isSameSession(other.row, item.row)));
    if (group) group.push(item);
    else byId.set(item.row.id, [...twins, groups[groups.push([item]) - 1] as Item[]]);
  }
  return groups;
}
