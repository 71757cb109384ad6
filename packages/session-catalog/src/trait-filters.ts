import { basename, dirname, isAbsolute, join, posix } from "node:path";
import { pathFrom, relativePath } from "@baton/session-format";
import type { TraitName } from "./facts/traits.ts";
import { locate } from "./projects/location.ts";
import type { Projects } from "./projects/projects.ts";
import type { CatalogRow, SessionFilter } from "./row.ts";
import type { Database } from "./text-index/database.ts";
import type { IndexedRow } from "./text-index/indexed-rows.ts";

type FileTest = (row: CatalogRow, path: string) => boolean;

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
    const values = valuesBySession(database, name, condition, value);
    kept = kept.filter(({ row, sessions }) =>
      sessions.some(({ id }) => values[id]?.some((one) => test?.(row, one) ?? true)),
    );
  };
  if (model !== undefined) keep("model", "instr(lower(value), ?)", model.toLowerCase());
  if (gitBranch !== undefined) keep("branch", "value = ?", gitBranch);
  if (pullRequest !== undefined) keep("pull-request", "value = ?", String(pullRequest));
  const keepFile = (path: string, test: FileTest): void =>
    keep("file", "instr(lower(value), lower(?))", posix.basename(slashed(path)), test);
  if (file !== undefined && isAbsolute(file)) keepFile(file, sameFileTest(file, projects));
  else if (file !== undefined) {
    keepFile(file, sameEndTest(file));
    // A bare name is that of a file at the top, if there is one, and not of all its namesakes below.
    const anywhere = kept;
    if (!slashed(file).includes("/")) keepFile(file, ({ cwd }, path) => relativePath(path, cwd) === file);
    if (kept.length === 0) kept = anywhere;
  }
  return kept;
}

export function traitsOf(
  database: Database,
  rows: IndexedRow[],
  name: TraitName,
  part: string,
): [CatalogRow, string][] {
  const values = valuesBySession(database, name, "instr(lower(value), lower(?))", part);
  return rows.flatMap(({ row, sessions }) =>
    sessions.flatMap(({ id }) => values[id] ?? []).map((value): [CatalogRow, string] => [row, value]),
  );
}

function valuesBySession(
  database: Database,
  name: TraitName,
  condition: string,
  value: string,
): Record<number, string[] | undefined> {
  const sql = `SELECT json_group_object(session, json(list)) FROM (
    SELECT session, json_group_array(value) AS list FROM traits WHERE name = ? AND ${condition} GROUP BY session)`;
  return database.json(sql, name, value);
}

const slashed = (path: string): string => path.replaceAll("\\", "/").normalize();

function sameEndTest(file: string): FileTest {
  const end = `/${posix.normalize(slashed(file))}`.toLowerCase();
  return (row, path) => `/${pathFrom(slashed(row.cwd), slashed(path))}`.toLowerCase().endsWith(end);
}

/** The same path, or the same name within another clone or worktree of its repository. */
function sameFileTest(file: string, projects: Projects): FileTest {
  const { folder, checkout } = locate(dirname(file));
  const wanted = slashed(join(folder, basename(file)));
  const end = checkout && wanted.slice(slashed(checkout).length);
  const project = projects.named(folder);
  return (row, path) => {
    const recorded = pathFrom(slashed(row.cwd), slashed(path));
    const place = projects.locate(posix.dirname(recorded));
    const changed = slashed(`${place.folder}/${posix.basename(recorded)}`);
    if (changed === wanted) return true;
    if (!end || !changed.endsWith(end)) return false;
    const top = changed.slice(0, -end.length);
    const own = projects.locate(row.cwd);
    if (own.exists && place.checkout) return slashed(place.checkout) === top && projects.named(place.root) === project;
    // Of a clone that is gone, only the session's folder tells where its top can have been.
    return row.project === project && `${slashed(own.folder)}/`.startsWith(`${top}/`);
  };
}
