import { join } from "node:path";
import { filterName, readCacheFile, writeCacheFile } from "../cache-file.ts";
import { stampOf, statOf } from "../files.ts";
import type { StoredFile } from "../stores.ts";

/** Paths with the stamps they had before they were read: the session's file, then those of its subagents. */
export type Basis = [path: string, stamp: string][];

/** A session's filter, unless something that it was built from has changed. */
export function loadFilter(cacheDir: string, file: StoredFile): Buffer | undefined {
  const content = readCacheFile(join(cacheDir, filterName(file.path)));
  if (!content) return undefined;
  const end = content.indexOf(0x0a);
  const [own, ...others]: Basis = JSON.parse(content.toString("utf8", 0, end));
  const isCurrent =
    own?.[0] === file.path && own[1] === file.stamp && others.every(([path, stamp]) => stampOf(statOf(path)) === stamp);
  return isCurrent ? content.subarray(end + 1) : undefined;
}

export function saveFilter(cacheDir: string, file: StoredFile, others: Basis, filter: Uint8Array): void {
  const basis = Buffer.from(`${JSON.stringify([[file.path, file.stamp], ...others])}\n`);
  writeCacheFile(join(cacheDir, filterName(file.path)), Buffer.concat([basis, filter]));
}
