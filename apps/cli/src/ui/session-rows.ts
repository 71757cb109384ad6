import { homedir } from "node:os";
import type { CatalogRow } from "@baton/session-catalog";
import { printJson } from "./json.ts";
import type { Ui } from "./ui.ts";
import { age, counted } from "./wording.ts";

type Row = CatalogRow & { snippet?: string };

const SHORT_ID = 8;
/** Codex's and pi's ids begin with the time, and sessions that start within a minute share eight digits. */
const TIMED_ID = /^[\da-f]{8}-[\da-f]{4}(?=-7)/;

export function printRows(ui: Ui, rows: Row[], { json, all = false }: { json?: boolean; all?: boolean }): void {
  if (json) printJson(ui, rows.map(fieldsOf));
  else ui.print(asTable(rows, all) || "No sessions found");
  if (rows.length === 0 && !json && !all) ui.note("Add --all to look in every project.");
}

function fieldsOf({ id, path, cwd, title, source, messageCount, modified, snippet, damage }: Row): object {
  return { id, path, cwd, title, source, messageCount, modified: modified.toISOString(), snippet, damage };
}

export function asTable(rows: Row[], showProject: boolean): string {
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
