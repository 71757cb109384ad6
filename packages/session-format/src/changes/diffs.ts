import { isJsonObject, type JsonObject } from "../json-line.ts";
import { type FileChange, type Hunk, linesOf } from "./file-change.ts";

export interface DiffLine {
  /** `@` parts two hunks. Its text is the next hunk's heading, or a line that is no part of the diff. */
  sign: "+" | "-" | " " | "@";
  text: string;
  /** Where the diff tells: a removed line's number in the old file, and any other's in the new one. */
  number?: number;
}

/** One file's part of a patch. */
export interface PatchedFile {
  /** Undefined for text that stands before the first file. */
  verb?: "Add" | "Update" | "Delete";
  path: string;
  movedTo?: string;
  /** For `diffLines`. Most callers need only the paths, so it is left as text. */
  diff: string;
}

const HUNK_START = /^@@(?: -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@.*)?/;
const NUMBERED_LINE = /^([-+ ]) *(\d+)(?:[ |](.*))?$/s;
const PATCH_HEADING = /^\*\*\* (Add|Update|Delete) File: (.*)(?:\r?\n\*\*\* Move to: (.*))?\r?\n?/;

/** The lines of a unified diff's hunks, or of a Codex patch's, which have no numbers. */
export function diffLines(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [before, after] = [Number.NaN, Number.NaN];
  for (const line of linesOf(diff)) {
    const sign = line[0] ?? " ";
    if (sign === "+" || sign === "-" || sign === " ") {
      const number = sign === "-" ? before : after;
      lines.push({ sign, text: line.slice(1), number: Number.isNaN(number) ? undefined : number });
      if (sign !== "+") before++;
      if (sign !== "-") after++;
    } else if (sign !== "\\" && !line.startsWith("*** End of File")) {
      const [start = "", from, to] = HUNK_START.exec(line) ?? [];
      if (start) [before, after] = [Number(from), Number(to)];
      lines.push({ sign: "@", text: line.slice(start.length).trim() });
    }
  }
  return withoutOuterGaps(lines);
}

/** pi and oh-my-pi put a line's number after its sign, and `...` for what they leave out. */
function numberedLines(diff: string): DiffLine[] {
  const lines = linesOf(diff).map((line): DiffLine => {
    const [, sign, number, text = ""] = NUMBERED_LINE.exec(line) ?? [];
    return sign ? { sign: sign as DiffLine["sign"], text, number: Number(number) } : { sign: "@", text: "" };
  });
  return withoutOuterGaps(lines);
}

function withoutOuterGaps(lines: DiffLine[]): DiffLine[] {
  const shows = ({ sign, text }: DiffLine): boolean => sign !== "@" || text !== "";
  return lines.slice(lines.findIndex(shows), lines.findLastIndex(shows) + 1);
}

/** What the agent recorded as changed, in a result's `details`. It has whole lines and their neighbours, which arguments lack. */
export function recordedDiffs(details: unknown, path: string): { path: string; lines: DiffLine[] }[] {
  if (!isJsonObject(details)) return [];
  const files = Array.isArray(details.perFileResults) ? details.perFileResults.filter(isJsonObject) : [details];
  return files
    .map((file) => ({ path: typeof file.path === "string" ? file.path : path, lines: recordedLines(file) }))
    .filter(({ lines }) => lines.length > 0);
}

function recordedLines({ patch, diff, isError }: JsonObject): DiffLine[] {
  const text = patch || diff;
  if (typeof text !== "string" || isError) return [];
  const start = patch || !/^[-+ ]\d+\|/m.test(text) ? text.search(/^@@ /m) : -1;
  if (start === -1) return numberedLines(text);
  return unifiedFiles(text.slice(start)).flatMap((file) => diffLines(file.diff));
}

/** A unified diff of any number of files, as `git apply` takes it. */
export function unifiedFiles(diff: string): PatchedFile[] {
  return diff.split(/^(?=--- .*\r?\n\+\+\+ .*\r?\n@@)/m).map((part) => {
    const [heading, from, to] = /^--- (?:a\/)?([^\t\r\n]*).*\r?\n\+\+\+ (?:b\/)?([^\t\r\n]*).*\r?\n/.exec(part) ?? [];
    if (!heading || !from || !to) return { path: "", diff: part };
    const verb = to === "/dev/null" ? "Delete" : from === "/dev/null" ? "Add" : "Update";
    return { verb, path: verb === "Delete" ? from : to, diff: part.slice(heading.length) };
  });
}

/** Codex's `*** Begin Patch` form. */
export function patchFiles(patch: string): PatchedFile[] {
  const body = patch.slice(0, patch.lastIndexOf("*** End Patch") >>> 0).replace(/^\*\*\* Begin Patch\s*/, "");
  return body.split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m).map((part) => {
    const [heading = "", verb, path = "", movedTo] = PATCH_HEADING.exec(part) ?? [];
    // A blank line before the next file is no line of this one.
    const diff = part.slice(heading.length).replace(/(?<=\n)\r?\n$/, "");
    return { verb: verb as PatchedFile["verb"], path: path.trim(), movedTo: movedTo?.trim(), diff };
  });
}

/** Each hunk as it was and as it became. */
export function hunksIn(lines: DiffLine[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const [at, { sign, text }] of lines.entries()) {
    if (sign === "@") continue;
    if ((lines[at - 1]?.sign ?? "@") === "@") hunks.push({ before: [], after: [] });
    const { before, after } = hunks.at(-1) as Hunk;
    if (sign !== "+") before.push(text);
    if (sign !== "-") after.push(text);
  }
  return hunks;
}

export function changesIn(files: PatchedFile[]): FileChange[] {
  return files.flatMap(({ verb, path, movedTo, diff }): FileChange[] => {
    if (!verb) return [];
    if (verb === "Delete") return [{ path, kind: "deletion", hunks: [] }];
    const kind = verb === "Add" ? "content" : "lines";
    return [{ path: movedTo ?? path, movedFrom: movedTo && path, kind, hunks: hunksIn(diffLines(diff)) }];
  });
}
