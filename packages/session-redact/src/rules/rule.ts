import { type Hit, shifted } from "./hit.ts";

/** A rule runs only on texts that hold one of its cues. One search for all cues is far quicker than one for each rule. */
export interface Rule {
  /** In lower case, and at least two characters long. They match in any case, also inside words. */
  cues: readonly string[];
  /** `places` are where its cues start, in order. */
  find(text: string, places: readonly number[]): Iterable<Hit>;
}

/** A rule that is shown only the lines with a cue, and `linesAfter` more. */
export function lineRule(cues: readonly string[], find: (lines: string) => Iterable<Hit>, linesAfter = 0): Rule {
  return {
    cues,
    *find(text, places) {
      for (const { start, end } of excerpts(text, places, linesAfter)) {
        for (const hit of find(text.slice(start, end))) yield shifted(hit, start);
      }
    },
  };
}

function excerpts(text: string, places: readonly number[], linesAfter: number): { start: number; end: number }[] {
  const endOfLine = (at: number): number => text.indexOf("\n", at) + 1 || text.length;
  const all: { start: number; end: number }[] = [];
  let lineEnd = 0;
  for (const place of places) {
    if (place < lineEnd) continue;
    const start = text.lastIndexOf("\n", place) + 1;
    lineEnd = endOfLine(place);
    let end = lineEnd;
    for (let line = 0; line < linesAfter; line++) end = endOfLine(end);
    const last = all.at(-1);
    if (last && start < last.end) last.end = end;
    else all.push({ start, end });
  }
  return all;
}
