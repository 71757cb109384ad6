import { crc32 } from "node:zlib";
import type { FileBytes } from "@baton/session-store";

const STEP_BYTES = 1 << 20;

/** Where an earlier read of a file ended, and how to note the end of this one. */
export interface Bookmarks<State> {
  /** What the reader needs to go on, if the file has only grown since. */
  earlier: State | undefined;
  next(state: State): string;
}

/**
 * Only a checksum of all that was read tells growth from an edit with an append, and it costs far less than parsing.
 * Call it before the file is read, so that an edit in between is noticed the next time.
 */
export function bookmarksIn<State>(file: FileBytes, bookmark: string | undefined): Bookmarks<State> {
  const { size } = file.stats;
  const [then = size, checksum, state] = bookmark ? JSON.parse(bookmark) : [];
  const sumOf = (start: number, end: number, sum: number): number => {
    for (let at = start; at < end; at += STEP_BYTES) sum = crc32(file.read(at, Math.min(STEP_BYTES, end - at)), sum);
    return sum;
  };
  const ofStart = sumOf(0, Math.min(then, size), 0);
  const ofAll = sumOf(then, size, ofStart);
  return {
    // A write that adds nothing must have changed something.
    earlier: then < size && checksum === ofStart ? state : undefined,
    next: (state) => JSON.stringify([size, ofAll, state]),
  };
}
