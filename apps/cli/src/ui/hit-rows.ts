import type { CatalogRow, Hit, Listing, Match } from "@baton/session-catalog";
import { printable } from "@baton/session-format";
import { platform } from "@baton/session-store";
import { bold, dim, plain, type Style, yellow } from "../tui/style.ts";
import { printRows, type RowOptions, rowLines, shortIds } from "./session-rows.ts";
import type { Ui } from "./ui.ts";
import { grouped } from "./wording.ts";

const HITS_SHOWN = 2;

/** A hit's snippet, up to `length` characters, with the matched words standing out. */
export function markedSnippet({ snippet, marks }: Hit, length = snippet.length): string {
  const text = snippet.length > length ? `${snippet.slice(0, length - 1).replace(/\p{Surrogate}/u, "")}…` : snippet;
  const part = (start: number, end?: number): string => printable(text.slice(start, end));
  const pieces = marks.map(([start, end], at) => part(marks[at - 1]?.[1] ?? 0, start) + bold(yellow(part(start, end))));
  return pieces.join("") + part(marks.at(-1)?.[1] ?? 0);
}

/** Each row with its best hits under it, safe for a terminal and styled. */
export function hitLines(rows: (CatalogRow & Match)[], options: RowOptions): string[] {
  const width = process.stdout.isTTY ? process.stdout.columns : undefined;
  const lines = rowLines(rows, options, width);
  const line = (text: string, style: Style = plain): string => style(printable(text).replace(/\s/g, " "));
  return rows.flatMap(({ hits, missing }, index) => [
    line(lines[index] ?? ""),
    ...(missing.length > 0 ? [line(`    Partial match, without: ${missing.join(", ")}`, yellow)] : []),
    ...hits.slice(0, HITS_SHOWN).map((hit) => {
      const label = `    ${hit.entryId} ${hit.role}: `;
      return line(label, dim) + markedSnippet(hit, width && Math.max(width - label.length, 60));
    }),
  ]);
}

export function printHits(ui: Ui, { rows, total }: Listing<CatalogRow & Match>, options: RowOptions): void {
  const [best] = rows;
  if (options.json || !best) printRows(ui, rows, options);
  // The plain interface would take the styles for part of a session's text.
  else if (process.stdout.isTTY) process.stdout.write(`${hitLines(rows, options).join("\n")}\n`);
  else ui.print(hitLines(rows, options).join("\n"));
  if (total > rows.length && !options.limit)
    ui.note(`The best ${rows.length} of ${grouped(total)}; --limit N gives more.`);
  if (best?.hits[0] && !options.json && process.stdout.isTTY) {
    const [id, at] = [shortIds(rows)(best.id), best.hits[0].entryId].map(platform.shellWord);
    ui.note(`Read the first with: baton show ${id} --at ${at}`);
  }
}
