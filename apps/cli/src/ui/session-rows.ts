import { homedir, hostname } from "node:os";
import type { CatalogRow, Listing, Match } from "@baton/session-catalog";
import { describeProblem } from "@baton/session-import";
import { printJson } from "./json.ts";
import type { Ui } from "./ui.ts";
import { age, counted } from "./wording.ts";

type Row = CatalogRow & { snippet?: string } & Partial<Match>;

export interface RowOptions {
  json?: boolean;
  all?: boolean;
  project?: string;
  limit?: number;
  /** Set for `--list` and `--search`, whose rows have fewer fields. */
  asFlag?: boolean;
}

const SHORTEST_TITLE = 20;
const SHORT_ID = 8;
/** Codex's and pi's ids begin with the time, and sessions that start within a minute share eight digits. */
const TIMED_ID = /^[\da-f]{8}-[\da-f]{4}(?=-7)/;

export function printRows(ui: Ui, rows: Row[], options: RowOptions): void {
  const { json, all, asFlag } = options;
  if (json)
    printJson(
      ui,
      rows.map((row) => fieldsOf(row, asFlag)),
    );
  else ui.print(asTable(rows, options) || "No sessions found");
  if (rows.length > 0 || json || all) return;
  if (options.project) ui.note("baton usage --by project names every project.");
  else
    ui.note(`Add --all to look in every project.${asFlag ? "" : " If this folder was moved, run: baton relink OLD"}`);
}

/** Says on stderr what an answer leaves out. */
export function reportListing(ui: Ui, { problems, damaged }: Pick<Listing, "problems" | "damaged">): void {
  for (const problem of problems) ui.warn(describeProblem(problem));
  if (damaged > 0) ui.warn(`Damaged lines were skipped in ${counted(damaged, "session")}; baton check REF lists them.`);
}

function fieldsOf(row: Row, asFlag = false): object {
  const { id, path, cwd, title, source, messageCount, modified, snippet, damage, parentSession, hits, missing } = row;
  return {
    id,
    path,
    cwd,
    title,
    source,
    messageCount,
    modified: modified.toISOString(),
    snippet,
    damage,
    archived: row.archived,
    ...(!asFlag && {
      project: row.project,
      author: row.author,
      starred: row.starred,
      hidden: row.hidden,
      parentSession,
    }),
    hits: hits?.map(({ entryId, role, snippet }) => ({ entryId, role, snippet })),
    partial: missing?.length ? true : undefined,
    missing: missing?.length ? missing : undefined,
  };
}

export function asTable(rows: Row[], options: RowOptions = {}): string {
  const lines = rowLines(rows, options, process.stdout.isTTY && !options.asFlag ? process.stdout.columns : undefined);
  return rows
    .flatMap((row, index) => {
      const detail = row.snippet ?? (row.damage && `${row.damage}: ${row.path}`);
      return [lines[index] ?? "", ...(detail ? [`    ${detail}`] : [])];
    })
    .map((line) => line.replace(/[\r\n]/g, " "))
    .join("\n");
}

/** One line for each row. A title gives way so that its line fits `width`. */
export function rowLines(rows: Row[], { all, asFlag }: RowOptions, width?: number): string[] {
  const shortId = shortIds(rows);
  const columns = rows.map((row) => [
    shortId(row.id),
    age(row.modified),
    ...(row.author === undefined ? [] : [row.author]),
    row.source,
    counted(row.messageCount, "msg"),
  ]);
  const widths = [0, 1, 2, 3, 4].map((at) =>
    columns.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 0),
  );
  const home = `${homedir()}/`;
  const idAt = new Map(rows.map(({ path, id }) => [path, id]));
  return rows.map((row, index) => {
    const cells = (columns[index] as string[]).map((cell, at) => cell.padEnd(widths[at] as number));
    const start = `${cells.join("  ")}  ${row.damage || row.problemCount > 0 ? "[damaged] " : archivedMark(row)}`;
    const parent = asFlag || row.isSubagent ? undefined : row.parentSession;
    const chain = parent ? `  ← ${shortId(idAt.get(parent) ?? parent.replace(/^.*[/\\].*_/, ""))}` : "";
    const place = asFlag ? row.cwd : row.project;
    const shown = place.startsWith(home) ? `~/${place.slice(home.length)}` : place || "unknown folder";
    const ends = [chain + (all ? `  (${shown})` : ""), all ? `  (${shown.split(/[/\\]/).at(-1)})` : "", ""];
    const end = ends.find((one) => !width || start.length + SHORTEST_TITLE + one.length <= width) ?? "";
    const title = (row.starred ? "★ " : "") + (row.title || "(untitled)");
    const room = width ? Math.max(width - start.length - end.length, 2) : title.length;
    return start + (title.length > room ? `${[...title].slice(0, room - 1).join("")}…` : title) + end;
  });
}

/** Each id cut to what tells it from the others. */
export function shortIds(rows: Pick<Row, "id">[]): (id: string) => string {
  const ids = [...new Set(rows.map((row) => row.id))].sort();
  const shared = (a: string, b = ""): number => {
    let length = 0;
    while (length < a.length && a[length] === b[length]) length++;
    return length;
  };
  const lengths = new Map(ids.map((id, at) => [id, Math.max(shared(id, ids[at - 1]), shared(id, ids[at + 1])) + 1]));
  return (id) => id.slice(0, Math.max(TIMED_ID.exec(id)?.[0].length ?? SHORT_ID, lengths.get(id) ?? 0));
}

export function archivedMark({ archived }: CatalogRow): string {
  if (archived === undefined) return "";
  return archived === hostname() ? "[archived] " : `[on ${archived}] `;
}
