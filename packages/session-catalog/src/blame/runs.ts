import { FLAG_BITS, keyOf, STARTS_LINE } from "./code-tokens.ts";
import { EDIT } from "./edit-flags.ts";
import { SEED_LENGTH, type Target } from "./target.ts";

/** A stretch that an edit and the target share, from a line's start to a line's end in both. */
export interface Run {
  /** In the edit's tokens. */
  start: number;
  end: number;
  /** Added to a position in the edit, it gives the one in the target. */
  shift: number;
}

/** Every run of one edit. Between its ends the two may break their lines anywhere. */
export function runsOf(edit: number[], flags: number, target: Target): Run[] {
  const { tokens } = target;
  const { length } = edit;
  const runs: Run[] = [];
  let reached: Map<number, number> | undefined;

  const isSame = (at: number, shift: number): boolean =>
    ((edit[at] as number) ^ (tokens[at + shift] as number)) >> FLAG_BITS === 0;
  const isBreak = (at: number, shift: number): boolean =>
    ((edit[at] ?? 1) & (tokens[at + shift] as number) & STARTS_LINE) !== 0;
  const follow = (from: number, places: number[] | undefined): void => {
    if (!places) return;
    reached ??= new Map();
    for (const place of places) {
      const shift = place - from;
      if ((reached.get(shift) ?? 0) > from) continue;
      let start = from;
      let end = from;
      while (end < length && isSame(end, shift)) end++;
      while (start > 0 && start + shift > 0 && isSame(start - 1, shift)) start--;
      reached.set(shift, end);
      if (start > 0 || !(flags & EDIT.openStart)) while (start < end && !isBreak(start, shift)) start++;
      if (end < length || !(flags & EDIT.openEnd)) while (end > start && !isBreak(end, shift)) end--;
      if (start < end) runs.push({ start, end, shift });
    }
  };

  if (flags & EDIT.openStart) follow(0, target.innerSeeds.get(keyOf(edit, 0, SEED_LENGTH)));
  for (let start = 0, end = 1; start < length; start = end++) {
    while (end < length && !((edit[end] as number) & STARTS_LINE)) end++;
    follow(start, target.lineSeeds.get(keyOf(edit, start, end)));
    if (start + SEED_LENGTH <= length) follow(start, target.lineSeeds.get(keyOf(edit, start, start + SEED_LENGTH)));
  }
  return runs;
}

/** An edit wrote each of its lines once, so of runs over the same part of it only the first in `runs` stays. */
export function withoutRepeats<Found extends Run>(runs: Found[], length: number): Found[] {
  if (runs.length < 2) return runs;
  const used = new Uint8Array(length);
  return runs.filter(({ start, end }) => {
    let taken = 0;
    for (let at = start; at < end; at++) taken += used[at] as number;
    if (taken * 2 >= end - start) return false;
    used.fill(1, start, end);
    return true;
  });
}
