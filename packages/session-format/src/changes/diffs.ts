import { type FileChange, type Hunk, linesOf } from "./file-change.ts";

/** The hunks of lines that start with `+`, `-` or a space. Any other line parts two hunks. */
export function diffHunks(lines: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let hunk: Hunk | undefined;
  for (const [at, line] of lines.entries()) {
    if (line.startsWith("\\")) continue;
    if (!/^[-+ ]|^$/.test(line) || isFileHeader(lines, at) || isFileHeader(lines, at - 1)) {
      hunk = undefined;
      continue;
    }
    if (!hunk) hunks.push({ before: [], after: [] });
    hunk = hunks.at(-1) as Hunk;
    if (line[0] !== "+") hunk.before.push(line.slice(1));
    if (line[0] !== "-") hunk.after.push(line.slice(1));
  }
  return hunks;
}

const isFileHeader = (lines: string[], at: number): boolean =>
  lines[at]?.startsWith("--- ") === true && lines[at + 1]?.startsWith("+++ ") === true;

/** pi and oh-my-pi put a line's number after its mark, and `...` for what they leave out. */
export function numberedHunks(diff: string): Hunk[] {
  if (/^@@ /m.test(diff) && !/^[-+ ]\d+\|/m.test(diff)) return diffHunks(linesOf(diff));
  const numbered = /^([-+ ]) *\d+(?:[ |]|$)/;
  return diffHunks(linesOf(diff).map((line) => (numbered.test(line) ? line.replace(numbered, "$1") : "@@")));
}

/** A unified diff of any number of files, as `git apply` takes it. */
export function unifiedChanges(diff: string): FileChange[] {
  return diff.split(/^(?=--- .*\r?\n\+\+\+ )/m).flatMap((part): FileChange[] => {
    const [, from, to] = /^--- (?:a\/)?([^\t\r\n]*).*\r?\n\+\+\+ (?:b\/)?([^\t\r\n]*)/.exec(part) ?? [];
    if (!from || !to) return [];
    if (to === "/dev/null") return [{ path: from, kind: "deletion", hunks: [] }];
    return [{ path: to, kind: from === "/dev/null" ? "content" : "lines", hunks: diffHunks(linesOf(part)) }];
  });
}

/** Codex's `*** Begin Patch` form. */
export function patchChanges(patch: string): FileChange[] {
  const parts = patch.slice(0, patch.lastIndexOf("*** End Patch") >>> 0).split(/^\*\*\* (?=\w+ File: )/m);
  return parts.slice(1).map((part) => {
    const [, verb, path = "", movedTo] = /^(\w+) File: (.*)(?:\r?\n\*\*\* Move to: (.*))?/.exec(part) ?? [];
    const kind = verb === "Add" ? "content" : verb === "Delete" ? "deletion" : "lines";
    return { path: (movedTo ?? path).trim(), kind, hunks: diffHunks(linesOf(part)) };
  });
}
