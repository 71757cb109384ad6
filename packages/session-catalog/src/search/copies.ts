import { bySeniority } from "../lineage.ts";
import type { CatalogRow } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { BRIEF, printsOf } from "../text-index/prints.ts";

/** What forks and hand-offs took from other sessions that are searched. With its original gone, a copy's text is its own. */
export interface Copies {
  /** By a session's id in the index: the position of its first entry of its own. */
  ownFrom: Map<number, number>;
  /** The rows that have their original's title. */
  titled: Set<CatalogRow>;
}

export function copiesIn(database: Database, rows: IndexedRow[]): Copies {
  const copies: Copies = { ownFrom: new Map(), titled: new Set() };
  const families = new Map<string, IndexedRow[]>();
  for (const indexed of rows) {
    for (const name of namesOf(indexed)) if (!families.get(name)?.push(indexed)) families.set(name, [indexed]);
  }
  const related = new Set([...families.values()].flatMap((family) => (family.length > 1 ? family : [])));
  const placed = bySeniority([...related]);
  const seniorityOf = ({ sessions }: IndexedRow): number => placed.get(sessions[0]?.id ?? 0)?.seniority ?? 0;
  const known = new Map<IndexedRow, Set<number>>();
  const printsIn = (indexed: IndexedRow): Set<number> => {
    if (!known.has(indexed))
      known.set(indexed, new Set(indexed.sessions.flatMap(({ id }) => [...printsOf(database, id)])));
    return known.get(indexed) as Set<number>;
  };

  for (const junior of related) {
    const { row, sessions } = junior;
    const seniors = namesOf(junior)
      .flatMap((name) => families.get(name) ?? [])
      .filter((other) => seniorityOf(other) < seniorityOf(junior));
    if (seniors.length === 0) continue;
    if (seniors.some((senior) => senior.row.title === row.title)) copies.titled.add(row);
    const hasParent = seniors.some((senior) => senior.row.id === row.parentSession);
    for (const { id } of sessions) {
      const prints = printsOf(database, id);
      // A hand-off rewrites what it copies, and so says itself where that ends.
      let position = hasParent ? prints.lastIndexOf(BRIEF) + 1 : 0;
      const isCopied = (print: number): boolean => print === 0 || seniors.some((one) => printsIn(one).has(print));
      while (position < prints.length && isCopied(prints[position] as number)) position++;
      if (position > 0) copies.ownFrom.set(id, position);
    }
  }
  return copies;
}

/** What two sessions share if one may be a copy of the other, or both of a third. Some agents' copies name no parent. */
function namesOf({ row, firstEntryId }: IndexedRow): string[] {
  const { id, path, parentSession, isSubagent, source, created, project } = row;
  const names = [id, path];
  if (parentSession && parentSession !== id && !isSubagent) names.push(parentSession);
  if (source !== "baton") names.push(`${project} ${created} ${firstEntryId}`);
  return names;
}
