import { changedLines, type FileChange, type Hunk } from "@baton/session-format";
import { flagged, keyOf, packTokens, tokensOf } from "../blame/code-tokens.ts";
import { EDIT } from "../blame/edit-flags.ts";
import type { FactCollector, FactRow } from "./fact-collector.ts";
import { fingerprint } from "./fingerprint.ts";

/** A row for each side of each hunk that changed a line. It holds hashes, not text. `call` is the same in a fork. */
export function collectEdits(): FactCollector {
  const rows: FactRow[] = [];
  return {
    add(_, finished) {
      if (!finished) return;
      const { call, place, changes } = finished;
      const time = Date.parse(place.entry.timestamp) || 0;
      for (const change of changes) {
        for (const [flags, tokens] of change.hunks.flatMap((hunk) => sidesOf(change, hunk))) {
          const id = fingerprint(`${call.id} ${change.path} ${tokens.toString("latin1", 0, 48)}`);
          rows.push([place.position, place.entryId, id, time, change.path, flags, tokens]);
        }
      }
    },
    finish: () => rows,
  };
}

function sidesOf({ kind, everywhere }: FileChange, hunk: Hunk): [flags: number, tokens: Buffer][] {
  const sides = [hunk.after, hunk.before].map((lines) => {
    const hashes = lines.map((line) => tokensOf(line).hashes).filter((line) => line.length > 0);
    return { lines, hashes, keys: hashes.map((line) => keyOf(line, 0, line.length, 0)) };
  });
  const [after, before] = sides as [(typeof sides)[0], (typeof sides)[0]];
  if (isRewrapped(after.hashes, before.hashes)) return [];
  return sides.flatMap((side): [number, Buffer][] => {
    const changed = changedLines(side.keys, (side === after ? before : after).keys);
    // What a session read before it wrote over a file may be only a part, or out of date.
    if (!changed.includes(true) || (side === before && kind === "content")) return [];
    const flags =
      (side === before ? EDIT.removal : 0) |
      (kind === "content" ? EDIT.wholeFile : 0) |
      (everywhere ? EDIT.everywhere : 0) |
      (kind === "fragment" && /^\S/.test(side.lines[0] ?? "") ? EDIT.openStart : 0) |
      (kind === "fragment" && /[^;{},]$/.test(side.lines.at(-1) ?? "") ? EDIT.openEnd : 0);
    return [[flags, packTokens(flagged(side.hashes, changed))]];
  });
}

function isRewrapped(after: number[][], before: number[][]): boolean {
  const count = (lines: number[][]): number => lines.reduce((sum, line) => sum + line.length, 0);
  return count(after) === count(before) && after.join() === before.join();
}
