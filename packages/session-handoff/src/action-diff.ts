import type { Replacement } from "@baton/session-format";
import { diffArrays } from "diff";
import type { ActionOf } from "./parts.ts";

/** Comparing takes time by the square of the difference. Past this many lines, all of them count as replaced. */
const MAX_COMPARED_LINES = 300;

interface Hunk {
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

/** A carriage return stays in its line, so that a file is written as it was. */
const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);
