import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { statOf, unlessFailing } from "@baton/session-store";

/** Raise it whenever a summary or the search filter would differ for the same session. */
export const VERSION = 5;
const PREFIX_BYTES = 8;
const ABANDONED_MS = 60_000;

let staged = 0;

/** Undefined if the file is missing, damaged or of another version. */
export function readCacheFile(path: string): Buffer | undefined {
  return unlessFailing(() => {
    const file = readFileSync(path);
    const content = file.subarray(PREFIX_BYTES);
    return file.readUInt32LE(0) === VERSION && file.readUInt32LE(4) === crc32(content) ? content : undefined;
  });
}

export function writeCacheFile(path: string, content: Uint8Array): void {
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32LE(VERSION, 0);
  prefix.writeUInt32LE(crc32(content), 4);
  replaceFile(path, Buffer.concat([prefix, content]));
}

/**
 * In one step, so of two processes one wins whole. There is no sync, since a checksum catches what a crash leaves, and
 * no error, since everything works without a cache.
 */
function replaceFile(path: string, content: Uint8Array): void {
  const staging = `${path}.${process.pid}-${staged++}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(staging, content, { mode: 0o600, flag: "wx" });
    renameSync(staging, path);
  } catch {
    unlessFailing(() => rmSync(staging, { force: true }));
  }
}

/** Removes what killed processes left half written, and the search filters that Baton 0.1 kept here. */
export function sweepCache(folder: string): void {
  for (const name of unlessFailing(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    const isAbandoned = name.endsWith(".tmp") && Date.now() - (statOf(path)?.mtimeMs ?? 0) > ABANDONED_MS;
    if (isAbandoned || name.endsWith(".filter")) unlessFailing(() => rmSync(path));
  }
}
