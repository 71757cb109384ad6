import { isJsonObject, type ToolAction, toolOutcome } from "@baton/session-format";
import { diffLines } from "diff";

/** Lines that each start with `+`, `-`, a space, or `@` for a gap. A tab ends the line number, which may be empty. */
export interface FileDiff {
  /** Given when one call changes several files. */
  heading?: string;
  path: string;
  lines: string[];
}

/** Beyond this many changed lines, finding the shortest diff is slow, and old then new reads as well. */
const MAX_EDIT_LENGTH = 600;
const NUMBERED_LINE = /^([-+ ]) *(\d+)(?: (.*))?$/s;
const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;
const GAP = "@\t";

/** What the agent recorded as changed, with the file's own line numbers and context, which the arguments lack. */
export function recordedDiff(path: string, details: unknown): FileDiff[] | undefined {
  const { patch } = toolOutcome({ details });
  const numbered = isJsonObject(details) && typeof details.diff === "string" ? details.diff : "";
  const lines = parseUnified(patch ?? "") ?? parseNumbered(numbered);
  return lines && [{ path, lines }];
}

export function diffsOf(action: Extract<ToolAction, { kind: "edit" | "patch" }>, details: unknown): FileDiff[] {
  if (action.kind === "patch") return parsePatch(action.patch);
  const recorded = recordedDiff(action.path, details);
  if (recorded) return recorded;
  const hunks = action.replacements.map(({ oldText, newText }) => compare(oldText, newText));
  return [{ path: action.path, lines: hunks.flatMap((hunk, at) => (at === 0 ? hunk : [GAP].concat(hunk))) }];
}

function compare(oldText: string, newText: string): string[] {
  const [before, after] = [oldText, newText].map((text) => (text === "" || text.endsWith("\n") ? text : `${text}\n`));
  const changes = diffLines(before as string, after as string, { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return signed("-", oldText).concat(signed("+", newText));
  return changes.flatMap(({ added, removed, value }) => signed(added ? "+" : removed ? "-" : " ", value));
}

const splitLines = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));

const signed = (sign: string, text: string): string[] => splitLines(text).map((line) => `${sign}\t${line}`);

/** A removed line has its number in the old file, and any other its number in the new one. */
function parseUnified(patch: string): string[] | undefined {
  const lines: string[] = [];
  let [before, after] = [0, 0];
  for (const line of splitLines(patch)) {
    const hunk = HUNK.exec(line);
    if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[2])];
      lines.push(GAP);
    } else if (lines.length > 0 && !line.startsWith("\\")) {
      const sign = /^[-+]/.exec(line)?.[0] ?? " ";
      lines.push(`${sign}${sign === "-" ? before : after}\t${line.slice(1)}`);
      if (sign !== "+") before++;
      if (sign !== "-") after++;
    }
  }
  return lines.length > 1 ? lines.slice(1) : undefined;
}

/** pi's own form, with a number on each line. */
function parseNumbered(diff: string): string[] | undefined {
  const lines: string[] = [];
  for (const line of splitLines(diff)) {
    const [, sign, number, text = ""] = NUMBERED_LINE.exec(line) ?? [];
    if (sign) lines.push(`${sign}${number}\t${text}`);
    else if (line.trim() === "...") lines.push(GAP);
    else return undefined;
  }
  if (lines[0] === GAP) lines.shift();
  if (lines.at(-1) === GAP) lines.pop();
  return lines.length > 0 ? lines : undefined;
}

function parsePatch(patch: string): FileDiff[] {
  const files: FileDiff[] = [];
  for (const line of splitLines(patch)) {
    if (/^\*\*\* (Begin Patch|End Patch|End of File)/.test(line)) continue;
    const [, verb, path = ""] = /^\*\*\* (Add|Update|Delete) File: (.*)/.exec(line) ?? [];
    if (verb || files.length === 0) files.push({ heading: verb && `${verb} ${path}`, path, lines: [] });
    const file = files.at(-1) as FileDiff;
    if (line.startsWith("*** Move to: ")) file.heading = `${file.heading ?? ""} → ${line.slice(13)}`;
    else if (line.startsWith("@@")) {
      if (file.lines.length > 0 || line.length > 2) file.lines.push(GAP + line.slice(2).trim());
    } else if (!verb) file.lines.push(/^[-+ ]/.test(line) ? `${line[0]}\t${line.slice(1)}` : ` \t${line}`);
  }
  return files;
}
