import { visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";

/** Many a shell's prompt takes two. */
const PROMPT_LINES = 2;

/** How many of the terminal's lines stay free once these are printed and wrapped. Below 0, the first scrolls off. */
export function linesLeft(lines: readonly string[]): number {
  const { columns, rows } = process.stdout;
  const heightOf = (line: string): number => Math.ceil(visibleWidth(line) / (columns || 80)) || 1;
  const taken = lines.flatMap((line) => line.split("\n")).reduce((sum, line) => sum + heightOf(line), 0);
  return (rows || 24) - PROMPT_LINES - taken;
}

const INDENT = "    ";

/** An indented line that is too long for the terminal, broken between words. */
export const wrapIndented = (line: string): string[] =>
  process.stdout.columns > 2 * INDENT.length && visibleWidth(line) > process.stdout.columns
    ? wrapTextWithAnsi(line, process.stdout.columns - INDENT.length).map((part, at) =>
        at === 0 ? part : INDENT + part,
      )
    : [line];
