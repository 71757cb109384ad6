import { printable } from "@baton/session-format";
import type { UsageRow } from "@baton/session-service";

const COLUMNS = ["key", "input", "output", "cacheRead", "cacheWrite", "cost", "estimated", "unpriced"] as const;
/** A spreadsheet runs a cell that starts so. Where it splits cells at `;` or a tab, one can start after those too. */
const FORMULA_START = /(?<=^|[;\t\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** A heading and a line for each row. There is no total, so that a column can be summed. */
export function usageCsv(rows: UsageRow[], bySession: boolean): string {
  const columns: (keyof UsageRow)[] = [...COLUMNS];
  if (bySession) columns.push("source", "project", "title");
  if (rows.some(({ author }) => author !== undefined)) columns.push("author");
  return [columns, ...rows.map((row) => columns.map((name) => cell(row[name])))].map((line) => line.join()).join("\n");
}

function cell(value: UsageRow[keyof UsageRow]): string {
  if (typeof value === "number") return `${Number(value.toFixed(6))}`;
  // Control characters go first: one could hide the start of a formula, and be dropped on the way out.
  const text = printable(Array.isArray(value) ? value.join(" ") : `${value ?? ""}`).replace(FORMULA_START, "'");
  return /[",;\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
