import type { CatalogRow, Hit, Listing, Match } from "@baton/session-catalog";
import { printable } from "@baton/session-format";
import { platform } from "@baton/session-store";
import { bold, dim, plain, type Style, yellow } from "../tui/style.ts";
import { printRows, type RowOptions, reportListing, rowLines, shortIds } from "./session-rows.ts";
import type { Ui } from "./ui.ts";
import { grouped } from "./wording.ts";

const SHORTEST_SNIPPET = 40;
const REPLY_LENGTH = 400;

/** A hit's snippet on one line, cut to `length` characters around its first match, with the matched words standing out. */
export function markedSnippet({ snippet, marks }: Hit, length = snippet.length): string {
  const [first = 0] = marks[0] ?? [];
  const isCutOff = snippet.length > length && first > length / 2;
  const from = isCutOff ? Math.max(0, Math.min(first - Math.floor(length / 3), snippet.length - length + 1)) : 0;
  const room = length - Number(from > 0);
  const to = snippet.length - from > room ? from + room - 1 : snippet.length;
  const part = (start: number, end = to): string =>
    printable(snippet.slice(Math.max(start, from), Math.min(end, to)).replace(/\p{Surrogate}/gu, "")).replace(
      /\s/g,
      " ",
    );
  const pieces = marks.map(([start, end], at) => part(marks[at - 1]?.[1] ?? 0, start) + bold(yellow(part(start, end))));
  return `${from > 0 ? "…" : ""}${pieces.join("")}${part(marks.at(-1)?.[1] ?? 0)}${to < snippet.length ? "…" : ""}`;
}

/** Each row with its best hits under it, safe for a terminal and styled. The very first hit is whole, and may wrap. */
export function hitLines(rows: (CatalogRow & Match)[], options: RowOptions): string[][] {
  const width = process.stdout.isTTY ? process.stdout.columns : undefined;
  const lines = rowLines(rows, options, width);
  const line = (text: string, style: Style = plain): string => style(printable(text).replace(/\s/g, " "));
  const hitLine = (hit: Hit, most?: number): string => {
    const label = `    ${hit.entryId} ${hit.role}: `;
    return line(label, dim) + markedSnippet(hit, most ?? (width && Math.max(width - label.length, SHORTEST_SNIPPET)));
  };
  return rows.map(({ hits: [first, second], missing }, index) => {
    const reply = first?.reply && { entryId: first.reply.entryId, role: "reply", snippet: first.reply.text, marks: [] };
    return [
      line(lines[index] ?? ""),
      ...(missing.length > 0 ? [line(`    Partial match, without: ${missing.join(", ")}`, yellow)] : []),
      ...(first ? [hitLine(first, index === 0 ? first.snippet.length : undefined)] : []),
      ...(reply ? [hitLine(reply, REPLY_LENGTH)] : []),
      ...(second && second.entryId !== reply?.entryId ? [hitLine(second)] : []),
    ];
  });
}

export async function printHits(ui: Ui, listing: Listing<CatalogRow & Match>, options: RowOptions): Promise<void> {
  const { rows, total } = listing;
  if (rows.length > 0 && !options.json && process.stdout.isTTY) return showInTerminal(ui, listing, options);
  if (options.json || rows.length === 0) printRows(ui, rows, options);
  else ui.print(hitLines(rows, options).flat().join("\n"));
  if (total > rows.length && !options.limit) ui.note(moreNote(rows.length, total));
  reportListing(ui, listing);
}

const moreNote = (shown: number, total: number): string =>
  `The best ${shown} of ${grouped(total)}; --limit N gives more.`;

/** Leaves the best row on the screen: it shows as many as fit, or pages those that were asked for and repeats it. */
async function showInTerminal(ui: Ui, listing: Listing<CatalogRow & Match>, options: RowOptions): Promise<void> {
  const { rows, total } = listing;
  const { linesLeft, wrapIndented } = await import("./screenful.ts");
  const blocks = hitLines(rows, options).map((lines, at) => (at === 0 ? lines.flatMap(wrapIndented) : lines));
  const [best] = rows as [CatalogRow & Match];
  const place = [
    shortIds(rows)(best.id),
    ...(best.hits[0] ? ["--at", best.hits[0].entryId] : []),
    ...(best.team ? ["--team"] : []),
  ];
  const advice = `Read the first with: baton show ${place.map(platform.shellWord).join(" ")}`;
  const warnings = warningsOf(listing);
  const notesFor = (count: number): string[] => [
    ...(total > count && !options.limit ? [moreNote(count, total)] : []),
    advice,
  ];
  const fits = (count: number): boolean =>
    linesLeft([...warnings, ...blocks.slice(0, count).flat(), ...notesFor(count)]) >= 0;
  let count = rows.length;
  while (count > 1 && !fits(count)) count--;
  if (options.limit && count < rows.length) {
    await (await import("./pager.ts")).page(() => blocks.flat());
    ui.note(`\nThe best of these ${rows.length}:`);
    count = 1;
  }
  // Before the rows, since there may be more of them than the screen has lines.
  for (const warning of warnings) ui.note(warning);
  // The plain interface would take the styles for part of a session's text.
  process.stdout.write(`${blocks.slice(0, count).flat().join("\n")}\n`);
  for (const note of notesFor(count)) ui.note(note);
}

function warningsOf(listing: Listing): string[] {
  const warnings: string[] = [];
  reportListing({ warn: (text) => void warnings.push(`Warning: ${text}`) } as Ui, listing);
  return warnings;
}
