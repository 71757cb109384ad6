import { platform } from "@baton/session-store";
import { diffArrays } from "diff";
import type { Action, ActionOf, Replacement } from "./writer.ts";

const FILE_START = /^\*\*\* (?=(?:Add|Update|Delete) File: )/m;
/** Comparing takes time by the square of the difference. Past this many lines, all of them count as replaced. */
const MAX_COMPARED_LINES = 300;

/** Codex's `*** Begin Patch` text as the writes, edits, moves and removals that it stands for. */
export function patchActions(patch: string, resolve: (path: string) => string): Action[] {
  return patch
    .split(FILE_START)
    .slice(1)
    .flatMap((section): Action[] => {
      const [heading = "", ...rest] = section.trimEnd().split(/\r?\n/);
      const path = resolve(heading.slice(heading.indexOf(":") + 1).trim());
      const lines = rest.filter((line) => !line.startsWith("*** "));
      if (heading.startsWith("Delete")) return [shell("rm", path)];
      if (heading.startsWith("Add"))
        return [{ kind: "write", path, content: lines.map((line) => `${line.slice(1)}\n`).join("") }];
      const replacements = replacementsIn(lines);
      const movedTo = /^\*\*\* Move to: (.+)/.exec(rest[0] ?? "")?.[1];
      return [
        ...(replacements.length > 0 ? [{ kind: "edit" as const, path, replacements }] : []),
        ...(movedTo ? [shell("mv", path, resolve(movedTo.trim()))] : []),
      ];
    });
}

const shell = (...words: string[]): Action => ({ kind: "shell", command: words.map(platform.shellWord).join(" ") });

function replacementsIn(lines: string[]): Replacement[] {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith("@@")) hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  const without = (sign: string, hunk: string[]): string =>
    hunk.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join("\n");
  return hunks
    .map((hunk) => ({ oldText: without("+", hunk), newText: without("-", hunk) }))
    .filter(({ oldText, newText }) => oldText !== newText);
}

/** A write or an edit as Codex's patch text. */
export function patchText(action: ActionOf<"write" | "edit">): string {
  const body =
    action.kind === "write"
      ? [`*** Add File: ${action.path}`, ...diffLines({ oldText: "", newText: action.content })]
      : [`*** Update File: ${action.path}`, ...action.replacements.flatMap((one) => ["@@", ...diffLines(one)])];
  return ["*** Begin Patch", ...body, "*** End Patch"].join("\n");
}

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: string[];
}

/** For a screen to show. A call does not say where in its file it applied, so the lines are numbered from 1. */
export function hunksOf(action: ActionOf<"write" | "edit">): Hunk[] {
  const replacements = action.kind === "edit" ? action.replacements : [{ oldText: "", newText: action.content }];
  const next = { old: 1, new: 1 };
  return replacements.map((replacement) => {
    const [oldLines, newLines] = [linesOf(replacement.oldText).length, linesOf(replacement.newText).length];
    const hunk = { oldStart: next.old, oldLines, newStart: next.new, newLines, lines: diffLines(replacement) };
    next.old += oldLines;
    next.new += newLines;
    return hunk;
  });
}

export function unifiedDiff(action: ActionOf<"write" | "edit">): string {
  const hunks = hunksOf(action).flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  return [`--- ${action.path}`, `+++ ${action.path}`, ...hunks, ""].join("\n");
}

/** Each line with its sign: a space, `-` or `+`. */
function diffLines({ oldText, newText }: Replacement): string[] {
  const [before, after] = [linesOf(oldText), linesOf(newText)];
  const changes = diffArrays(before, after, { maxEditLength: MAX_COMPARED_LINES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return changes.flatMap(({ value, added, removed }) =>
    value.map((line) => (added ? "+" : removed ? "-" : " ") + line),
  );
}

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);
