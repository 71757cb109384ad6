import type { CatalogRow, HistoryRow, SessionFilter } from "./row.ts";
import { bySession } from "./same-session.ts";
import type { Scanned, ScanResult } from "./scan.ts";

/** A session's one row, and each stored form of it, that row's first. */
export interface Grouped<Row extends CatalogRow = HistoryRow> {
  row: Row;
  members: Scanned[];
}

export const lastActive = ({ row, reading }: Scanned): number => reading.lastEntryAt ?? +row.modified;
const isCopy = ({ row }: Scanned): number => Number(row.source === "baton");
const isArchived = ({ row }: Scanned): number => Number(row.archived !== undefined);

/** The form with the later last entry speaks for a session, and on a tie the original, if it is still there. */
export const newestContentFirst = (members: Scanned[]): [Scanned, ...Scanned[]] =>
  members.toSorted(
    (a, b) => lastActive(b) - lastActive(a) || isArchived(a) - isArchived(b) || isCopy(a) - isCopy(b),
  ) as [Scanned];

/** Newest first by the time of the file. */
export function byFileTime({ found }: Pick<ScanResult, "found">): Grouped<CatalogRow>[] {
  return bySession(found)
    .map(newestContentFirst)
    .map((members) => ({ row: members[0].row, members }))
    .sort((a, b) => b.row.modified.getTime() - a.row.modified.getTime());
}

/** A scan that is remembered is grouped once. One that is under way has found more each time. */
const grouped = new WeakMap<ScanResult, { count: number; groups: Grouped[] }>();

/** Newest first by the last entry, which a copy or a restore of the file does not change. */
export function byLastEntry(scanned: ScanResult, { since, until }: SessionFilter): Grouped[] {
  const known = grouped.get(scanned);
  const groups = known?.count === scanned.found.length ? known.groups : groupsOf(scanned);
  grouped.set(scanned, { count: scanned.found.length, groups });
  return groups.filter(
    ({ row }) => !(since && row.modified < since) && !(until && (Date.parse(row.created) || +row.modified) >= +until),
  );
}

function groupsOf({ found, projects }: ScanResult): Grouped[] {
  return bySession(found)
    .map(newestContentFirst)
    .map((members): Grouped => {
      const [{ row }] = members;
      const modified = new Date(lastActive(members[0]));
      return { row: Object.assign({ project: projects.locate(row.cwd).project }, row, { modified }), members };
    })
    .sort((a, b) => b.row.modified.getTime() - a.row.modified.getTime());
}
