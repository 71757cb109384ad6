import { costText } from "@baton/session-format";
import type { UsageReport, UsageRow } from "@baton/session-service";
import { unbroken } from "../ui/wording.ts";

const KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;
const HEADINGS = ["Input", "Output", "Cache read", "Cache write", "Cost"];
const BAR = { shortest: 8, longest: 30 };
const SHORTEST_LABEL = 16;

export interface TableLayout {
  heading: string;
  labelOf(row: UsageRow): string;
  /** Of the terminal. Without one there are no bars, and nothing is cut. */
  columns?: number;
  /** The total may be of more rows than are shown. */
  isCut?: boolean;
}

/** A bar shows a row's cost, or its tokens where no row has a cost. */
export function usageTable({ rows, total }: UsageReport, { heading, labelOf, columns, isCut }: TableLayout): string {
  const figures = (row: UsageReport["total"]): string[] => [...KINDS.map((kind) => short(row[kind])), costText(row)];
  const labels = [
    heading,
    ...rows.map((row) => unbroken(labelOf(row)).replaceAll("\t", " ")),
    isCut ? "Total of all" : "Total",
  ];
  const cells = [HEADINGS, ...rows.map(figures), figures(total)];
  const widths = HEADINGS.map((_, at) => longest(cells.map((line) => line[at] ?? "")));
  const room = (columns ?? Infinity) - widths.reduce((sum, width) => sum + width + 2, 2);
  const labelWidth = Math.min(longest(labels), Math.max(room - BAR.shortest, SHORTEST_LABEL));
  const sizes = rows.map((row) => (total.cost ? (row.cost ?? 0) : KINDS.reduce((sum, kind) => sum + row[kind], 0)));
  const scale = columns ? Math.min(room - labelWidth, BAR.longest) / sizes.reduce((a, b) => Math.max(a, b)) : 0;
  return cells
    .map((line, at) => {
      const padded = line.map((cell, column) => cell.padStart(widths[column] ?? 0));
      return [fit(labels[at] ?? "", labelWidth), ...padded, bar((sizes[at - 1] ?? 0) * scale)].join("  ").trimEnd();
    })
    .join("\n");
}

/** Chinese, Japanese and Korean characters and emoji take two columns. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;
const widthOf = (text: string): number => text.replace(WIDE, "..").length;

function fit(label: string, width: number): string {
  const characters = [...label];
  if (widthOf(label) > width) while (widthOf(characters.join("")) >= width) characters.pop();
  const shown = characters.join("") + (widthOf(label) > width ? "…" : "");
  return shown + " ".repeat(width - widthOf(shown));
}

const longest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);

function bar(columns: number): string {
  const eighths = columns > 0 ? Math.max(Math.round(columns * 8), 1) : 0;
  return "█".repeat(eighths >> 3) + " ▏▎▍▌▋▊▉".charAt(eighths & 7);
}

function short(tokens: number): string {
  const power = [1e3, 999_950, 999_950_000].filter((limit) => tokens >= limit).length;
  return power === 0 ? `${tokens}` : `${(tokens / 1000 ** power).toFixed(1)}${"KMB"[power - 1]}`;
}
