import { homedir } from "node:os";
import { sep } from "node:path";
import { printable } from "@baton/session-format";
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { dim, plain, type Style } from "./style.ts";

// Text from a session or a file enters the screen through `safe`, `oneLine` or `wrap`, and is styled only afterwards.

/** More than any terminal is wide. */
const LINE_LENGTH = 1000;
/** Finding where a line's characters end takes time by the square of its length, so a longer one is taken in pieces. */
export const LONGEST_LINE = 4000;
const PIECE = /.{1,2000}(?: |$)|.{1,2000}/gsu;

export const safe = (text: string): string => printable(text).replaceAll("\t", "  ");

export const oneLine = (text: string): string => printable(text.slice(0, LINE_LENGTH)).replace(/\s+/g, " ").trim();

export function wrap(text: string, width: number, style: Style = plain): string[] {
  return safe(text)
    .split("\n")
    .flatMap((line) => (line.length > LONGEST_LINE ? (line.match(PIECE) as string[]) : line))
    .flatMap((line) => wrapTextWithAnsi(line, Math.max(1, width)))
    .map(style);
}

/** Cuts a line that is already safe and styled. */
export function clip(line: string, width: number): string {
  return visibleWidth(line) > width ? truncateToWidth(line, width, "…") : line;
}

/** `left` gives way, so that `right` stays whole at the edge. */
export function spread(left: string, right: string, width: number): string {
  if (!right) return clip(left, width);
  const room = Math.max(0, width - visibleWidth(right) - 2);
  return `${truncateToWidth(left, room, "…", true)}  ${right}`;
}

/** Puts `mark` before the first line, and as much space before the others. */
export function hang(mark: string, lines: readonly string[]): string[] {
  const indent = " ".repeat(visibleWidth(mark));
  return lines.map((line, index) => (index === 0 ? mark : indent) + line);
}

/** Terms and their meanings. A term too long for its column takes a line of its own. */
export function columns(rows: readonly [string, string][], width: number): string[] {
  const fitting = rows.map(([term]) => term.length + 2).filter((length) => length <= width / 3);
  const indent = Math.max(2, ...fitting);
  return rows.flatMap(([term, meaning]) => {
    const lines = wrap(meaning, width - indent, dim);
    if (term.length + 2 <= indent) return hang(oneLine(term).padEnd(indent), lines);
    return [oneLine(term), ...hang(" ".repeat(indent), lines)];
  });
}

export const rule = (width: number): string => dim("─".repeat(width));

/** Key hints, on as many lines as they need, with none split. */
export function hints(items: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const joined = `${lines.at(-1)} · ${item}`;
    if (lines.length > 0 && joined.length <= width) lines[lines.length - 1] = joined;
    else lines.push(item);
  }
  return lines.map(dim);
}

export function shortPath(path: string): string {
  const home = homedir();
  return oneLine(`${path}${sep}`.startsWith(home + sep) ? `~${path.slice(home.length)}` : path);
}
