import { shortTitle } from "@baton/session-format";
import { bySeniority } from "../lineage.ts";
import type { CatalogRow } from "../row.ts";
import { idRange, type Passage, passagesIn } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { BRIEF, printsOf } from "../text-index/prints.ts";

/** What forks and hand-offs took from other sessions that are searched. With its original gone, a copy's text is its own. */
export interface Copies {
  /** By a session's id in the index: the position of its first entry of its own. */
  ownFrom: Map<number, number>;
  /** The rows whose title is their original's, or a prompt that they copied. */
  titled: Set<CatalogRow>;
}

/** A session that has one of so many entries before a brief has the work that was handed off. */
const LAST_COPIED = 8;

export function copiesIn(database: Database, rows: IndexedRow[]): Copies {
  const copies: Copies = { ownFrom: new Map(), titled: new Set() };
  const starts = groupedBy(rows, (indexed) => [indexed.row.created]);
  /** Some agents' copies name no parent. They start at the same moment, with the same reply of the provider. */
  const namesOf = ({ row: { id, path, parentSession, isSubagent, created }, sessions }: IndexedRow): string[] => {
    const sql = "SELECT response FROM charges WHERE session = ? ORDER BY position LIMIT 1";
    const mayBeCopy = (starts.get(created)?.length ?? 0) > 1;
    const reply = mayBeCopy && database.rows<[number | null]>(sql, sessions[0]?.id ?? 0)[0]?.[0];
    return [id, path, isSubagent ? "" : (parentSession ?? ""), reply ? `${created} ${reply}` : ""].filter(Boolean);
  };
  const parentTitles = new Set(rows.flatMap(({ row }) => (row.parentSession ? row.title : [])));
  // A copy keeps its title, which ties it to its kin where a session between them is not searched.
  const kinNamesOf = (indexed: IndexedRow): string[] =>
    parentTitles.has(indexed.row.title) ? [...namesOf(indexed), `title ${indexed.row.title}`] : namesOf(indexed);
  const families = groupedBy(rows, kinNamesOf);
  const related = new Set([...families.values()].flatMap((family) => (family.length > 1 ? family : [])));
  const placed = bySeniority([...related]);
  const known = new Map<IndexedRow, Set<number>>();
  const printsIn = (indexed: IndexedRow): Set<number> => {
    if (!known.has(indexed))
      known.set(indexed, new Set(indexed.sessions.flatMap(({ id }) => [...printsOf(database, id)])));
    return known.get(indexed) as Set<number>;
  };
  /** A hand-off has lost some of what it copied, and so gives way to any other copy. */
  const seniorityOf = (indexed: IndexedRow): number =>
    (printsIn(indexed).has(BRIEF) ? placed.size : 0) + (placed.get(indexed.sessions[0]?.id ?? 0)?.seniority ?? 0);

  for (const junior of related) {
    const { row, sessions } = junior;
    const seniors = (row.parentSession && !row.isSubagent ? kinNamesOf : namesOf)(junior)
      .flatMap((name) => families.get(name) ?? [])
      .filter((other) => seniorityOf(other) < seniorityOf(junior));
    if (seniors.length === 0) continue;
    const isHeld = (print: number): boolean =>
      print !== 0 && print !== BRIEF && seniors.some((one) => printsIn(one).has(print));
    for (const { id, sizes } of sessions) {
      const prints = printsOf(database, id);
      // A hand-off rewrites much of what it copies, and so says itself where that ends.
      const brief = prints.lastIndexOf(BRIEF);
      const hasSource =
        seniors.some((senior) => senior.row.id === row.parentSession) ||
        prints.subarray(Math.max(brief - LAST_COPIED, 0), Math.max(brief, 0)).some(isHeld);
      let position = hasSource ? brief + 1 : 0;
      const isCopied = (print: number): boolean => print === 0 || isHeld(print);
      while (position < prints.length && isCopied(prints[position] as number)) position++;
      if (position === 0) continue;
      copies.ownFrom.set(id, position);
      const isTitle = ({ position: at, text }: Passage): boolean => at < position && shortTitle(text) === row.title;
      const firstTurn = (): Passage[] => (sizes[0] ? passagesIn(database, idRange(id, "said")[0]) : []);
      if (seniors.some((senior) => senior.row.title === row.title) || firstTurn().some(isTitle)) copies.titled.add(row);
    }
  }
  return copies;
}

function groupedBy(rows: IndexedRow[], namesOf: (row: IndexedRow) => string[]): Map<string, IndexedRow[]> {
  const groups = new Map<string, IndexedRow[]>();
  for (const row of rows) for (const name of namesOf(row)) if (!groups.get(name)?.push(row)) groups.set(name, [row]);
  return groups;
}
