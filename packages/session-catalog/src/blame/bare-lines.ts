import type { Authors } from "./authors.ts";
import type { Claim } from "./claims.ts";
import type { BlameText, Line } from "./target.ts";

/** The claim on each line of each text, by index. */
export type LineClaims = Map<BlameText, (Claim | undefined)[]>;

/** How far up a closing bracket's opening line is looked for. */
const LONGEST_BLOCK = 2000;

/**
 * A blank line or one of brackets says nothing itself. It goes with the code around it, or if it closes a block with
 * that block's first and last lines, where those have one author.
 */
export function withBareLines(lines: Line[], authors: Authors): LineClaims {
  const texts: LineClaims = new Map();
  for (const [index, line] of lines.entries()) {
    const { text } = line;
    const claims = texts.get(text) ?? [];
    texts.set(text, claims);
    const claim = authors.get(line);
    if (!claim) continue;
    const [previous, next] = [lines[index - 1], lines[index + 1]].map((one) => (one?.text === text ? one : undefined));
    const agrees = (other: Line | undefined): boolean => !other || authors.get(other)?.edit.row === claim.edit.row;
    for (let at = previous ? line.at : 0; at <= line.at; at++) claims[at] = claim;
    for (let at = line.at + 1; at < (next?.at ?? text.lines.length); at++) {
      const closes = /^\s*[)}]/.test(text.lines[at] ?? "");
      if (agrees(closes ? (openerOf(lines, index, text.lines[at] ?? "") ?? next) : next)) claims[at] = claim;
    }
  }
  return texts;
}

function openerOf(lines: Line[], last: number, closing: string): Line | undefined {
  const { text } = lines[last] as Line;
  const indent = (line = ""): number => line.search(/\S/);
  for (let at = last; lines[at]?.text === text && last - at < LONGEST_BLOCK; at--) {
    if (indent(text.lines[(lines[at] as Line).at]) <= indent(closing)) return lines[at];
  }
  return undefined;
}
