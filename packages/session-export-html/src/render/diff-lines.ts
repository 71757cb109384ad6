import {
  type DiffLine,
  diffLines,
  linesOf,
  patchFiles,
  type Replacement,
  recordedDiffs,
  type ToolAction,
} from "@baton/session-format";
import { diffArrays } from "diff";

export interface FileDiff {
  /** Given when one call can change several files. */
  heading?: string;
  path: string;
  lines: DiffLine[];
}

/** Beyond this many changed lines, finding the shortest diff is slow, and old then new reads as well. */
const MAX_EDIT_LENGTH = 600;
const GAP: DiffLine = { sign: "@", text: "" };

export function diffsOf(action: Extract<ToolAction, { kind: "edit" | "patch" }>, details: unknown): FileDiff[] {
  if (action.kind === "patch") {
    return patchFiles(action.patch).map(({ verb, path, movedTo, diff }) => ({
      heading: verb && `${verb} ${path}${movedTo ? ` → ${movedTo}` : ""}`,
      path,
      lines: diffLines(diff),
    }));
  }
  const recorded = recordedDiffs(details, action.path);
  if (recorded.length > 0) return recorded;
  return [{ path: action.path, lines: action.replacements.flatMap((one) => [GAP].concat(compare(one))).slice(1) }];
}

function compare({ oldText, newText }: Replacement): DiffLine[] {
  const [before, after] = [linesOf(oldText), linesOf(newText)];
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return signed("-", before).concat(signed("+", after));
  return changes.flatMap(({ added, removed, value }) => signed(added ? "+" : removed ? "-" : " ", value));
}

const signed = (sign: DiffLine["sign"], lines: string[]): DiffLine[] => lines.map((text) => ({ sign, text }));
