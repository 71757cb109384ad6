import { basename, dirname, join, relative } from "node:path";
import { statOf } from "@baton/session-store";
import type { TraitName } from "./facts/traits.ts";
import { locate, type Projects } from "./projects.ts";
import type { CatalogRow, SessionFilter } from "./row.ts";
import type { Database } from "./text-index/database.ts";
import type { IndexedRow } from "./text-index/indexed-rows.ts";

/** The rows that pass the filters which only the index can answer. */
export function withTraits(
  database: Database,
  rows: IndexedRow[],
  filter: SessionFilter,
  projects: Projects,
): IndexedRow[] {
  const { model, gitBranch, pullRequest, file } = filter;
  let kept = rows;
  const keep = (
    name: TraitName,
    condition: string,
    value: string,
    test?: (row: CatalogRow, value: string) => boolean,
  ): void => {
    const sql = `SELECT json_group_object(session, json(list)) FROM (
      SELECT session, json_group_array(value) AS list FROM traits WHERE name = ? AND ${condition} GROUP BY session)`;
    const values = database.json<Record<number, string[] | undefined>>(sql, name, value);
    kept = kept.filter(({ row, sessions }) =>
      sessions.some(({ id }) => values[id]?.some((one) => test?.(row, one) ?? true)),
    );
  };
  if (model !== undefined) keep("model", "instr(lower(value), ?)", model.toLowerCase());
  if (gitBranch !== undefined) keep("branch", "value = ?", gitBranch);
  if (pullRequest !== undefined) keep("pull-request", "value = ?", String(pullRequest));
  if (file !== undefined) keep("file", "instr(value, ?)", basename(file).normalize(), sameFileTest(file, projects));
  return kept;
}

/** The same path, or the same name within another worktree of its repository. */
function sameFileTest(file: string, projects: Projects): (row: CatalogRow, path: string) => boolean {
  const { folder, checkout, project } = locate(dirname(file));
  const wanted = join(folder, basename(file)).normalize();
  const name = checkout && relative(checkout.normalize(), wanted);
  return (row, path) => {
    const changed = projects.locateFile(row.cwd, path);
    if (changed.path.normalize() === wanted) return true;
    // A session whose folder is gone may have run in a worktree that was removed.
    return (
      changed.name?.normalize() === name && (changed.project === project || !statOf(projects.locate(row.cwd).folder))
    );
  };
}
