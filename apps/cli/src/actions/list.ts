import { homedir } from "node:os";
import type { CatalogRow } from "@baton/session-catalog";
import { catalogOf, defaultSource, withScanProgress } from "../catalog.ts";
import { CliError } from "../errors.ts";
import type { Flags } from "../flags.ts";
import type { Host } from "../host.ts";
import { age, counted } from "../ui/wording.ts";

type Row = CatalogRow & { snippet?: string };

const SHORT_ID = 8;
/** Codex's and pi's ids begin with the time, and sessions that start within a minute share eight digits. */
const TIMED_ID = /^[\da-f]{8}-[\da-f]{4}(?=-7)/;

/** `--list` and `--search`. */
export async function runList(host: Host, flags: Flags): Promise<void> {
  const catalog = catalogOf(host);
  const { search, limit } = flags;
  if (search?.trim() === "") throw new CliError("--search needs some text. baton --list shows every session.");
  const scope = { cwd: flags.all ? undefined : process.cwd(), source: flags.source ?? defaultSource(host), limit };
  const rows: Row[] = await withScanProgress((onProgress) =>
    search === undefined ? catalog.list({ ...scope, onProgress }) : catalog.search(search, { ...scope, onProgress }),
  );
  if (flags.json) return host.ui.print(asJson(rows));
  if (rows.length > 0) return host.ui.print(asTable(rows, flags.all === true));
  host.ui.print("No sessions found");
  if (!flags.all) host.ui.note("Add --all to look in every project.");
  if (search && /\s/.test(search)) host.ui.note("The words must stand together and in this order; try fewer.");
}

function asJson(rows: Row[]): string {
  const fields = rows.map(({ id, path, cwd, title, source, messageCount, modified, snippet, damage }) => ({
    id,
    path,
    cwd,
    title,
    source,
    messageCount,
    modified: modified.toISOString(),
    snippet,
    damage,
  }));
  // Escaped rather than dropped on the way to the terminal, so the data stays exact.
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(fields, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped);
}

function asTable(rows: Row[], showProject: boolean): string {
  const shortId = shortIds(rows);
  const columns = rows.map((row) => [shortId(row.id), age(row.modified), row.source, counted(row.messageCount, "msg")]);
  const widths = [0, 1, 2, 3].map((at) => columns.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 0));
  const home = `${homedir()}/`;
  return rows
    .flatMap((row, index) => {
      const cells = (columns[index] as string[]).map((cell, at) => cell.padEnd(widths[at] as number));
      const project = showProject
        ? `  (${row.cwd.startsWith(home) ? `~/${row.cwd.slice(home.length)}` : row.cwd || "unknown folder"})`
        : "";
      const trouble = row.damage || row.problemCount > 0 ? "[damaged] " : "";
      const line = `${cells.join("  ")}  ${trouble}${row.title || "(untitled)"}${project}`;
      const detail = row.snippet ?? (row.damage && `${row.damage}: ${row.path}`);
      return detail ? [line, `    ${detail}`] : [line];
    })
    .map((line) => line.replace(/[\r\n]/g, " "))
    .join("\n");
}

/** Each id cut to what tells it from the others. */
function shortIds(rows: Row[]): (id: string) => string {
  const ids = [...new Set(rows.map((row) => row.id))].sort();
  const shared = (a: string, b = ""): number => {
    let length = 0;
    while (length < a.length && a[length] === b[length]) length++;
    return length;
  };
  const lengths = new Map(ids.map((id, at) => [id, Math.max(shared(id, ids[at - 1]), shared(id, ids[at + 1])) + 1]));
  return (id) => id.slice(0, Math.max(TIMED_ID.exec(id)?.[0].length ?? SHORT_ID, lengths.get(id) ?? 0));
}
