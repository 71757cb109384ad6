/** One stretch of a file as it was and as it became, with any unchanged lines around and within it. */
export interface Hunk {
  before: string[];
  after: string[];
}

/** What one call did to one file, as far as the transcript tells. */
export interface FileChange {
  /** As the call gave it. "" if a script does not spell it out. */
  path: string;
  movedFrom?: string;
  /**
   * "lines" are whole lines. A "fragment" may start and end inside a line. "content" is the whole file, of whose
   * earlier state only what the session had read is known. "deletion" removes the file and has no hunks.
   */
  kind: "lines" | "fragment" | "content" | "deletion";
  hunks: Hunk[];
  /** Whether a hunk may have been applied in several places. */
  everywhere?: boolean;
}

export const linesOf = (text: string): string[] => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

export const hunkOf = (before: string, after: string): Hunk => ({ before: linesOf(before), after: linesOf(after) });

/** Which of `lines` are not among `others`. Each of the others stands for one line only. */
export function changedLines<Line>(lines: readonly Line[], others: readonly Line[]): boolean[] {
  const shortest = Math.min(lines.length, others.length);
  let start = 0;
  let end = 0;
  while (start < shortest && lines[start] === others[start]) start++;
  while (start + end < shortest && lines.at(-1 - end) === others.at(-1 - end)) end++;
  const unused = new Map<Line, number>();
  for (const line of others.slice(start, others.length - end)) unused.set(line, (unused.get(line) ?? 0) + 1);
  return lines.map((line, at) => {
    if (at < start || at >= lines.length - end) return false;
    const left = unused.get(line);
    if (left) unused.set(line, left - 1);
    return !left;
  });
}
