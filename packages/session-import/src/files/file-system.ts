import type { Stats } from "node:fs";
import { basename } from "node:path";
import { isSettled, readHead, statOf, unlessFailing } from "@baton/session-store";

export const TRANSCRIPT_ENDING = /\.jsonl(\.gz|\.zst)?$/;

export const stemOf = (path: string): string => basename(path).replace(TRANSCRIPT_ENDING, "");

/** Ids come from transcripts and go into paths. */
export const isPlainName = (id: string): boolean => /^[\w-]+$/.test(id);

/** Opening a pipe would wait for its writer, so only a regular file is tried. */
export const isReadableFile = (path: string): boolean =>
  statOf(path)?.isFile() === true && unlessFailing(() => readHead(path, 1)) !== undefined;

/** Changes with every write: the change time is in it because a program can set the others back. Undefined just after one. */
export function stampOf(path: string, stats: Stats): string | undefined {
  // Some file systems number no files.
  return isSettled(stats) ? `${stats.ino || path}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : undefined;
}
