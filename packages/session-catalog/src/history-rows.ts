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

/** Newest first by the last entry, which a copy or a restore of the file does not change. */
export function byLastEntry({ found, projects }: ScanResult, { since, until }: SessionFilter): Grouped[] {
  return bySession(found)
    .map(newestContentFirst)
    .map((members): Grouped => {
      const [{ row }] = members;
      const modified = new Date(lastActive(members[0]));
      return { row: Object.assign({ project: projects.locate(row.cwd).project }, row, { modified }), members };
    })
    .filter(
      ({ row }) => !(since && row.modified < since) && !(until && (Date.parse(row.created) || +row.modified) >= +until),
    )
    .sort((a, b) => b.row.modified.getTime() - a.row.modified.getTime());
}
