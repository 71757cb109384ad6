import { closeSync, fsyncSync, open, openSync, rmSync, statSync, writeSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { writeFailure } from "../errors.ts";
import { folderContents } from "../layout/listing.ts";
import { storePlatform } from "../platform/current.ts";
import { pidExists } from "../platform/system.ts";
import { removeIfKilled } from "./janitor.ts";
import { linkOrCopy } from "./link-or-copy.ts";
import { makeFolder } from "./make-folder.ts";
import { RunningSync } from "./running-sync.ts";

const STAGED_NAME = /^\.baton-([1-9]\d*)-[0-9a-f]{8}\.tmp$/;
const ABANDONED_MS = 60_000;
/** Listing a folder for each file would make filling it quadratic. */
const sweptFolders = new Set<string>();

type Chunk = Uint8Array | string;
type Finish = (replace: () => void) => void;

export interface WriteOptions {
  /** Once it has fired nothing is left behind, and its reason is thrown. */
  signal?: AbortSignal;
  /** With false, a file of that name stays, even one that appears meanwhile, and the error's `cause` is EEXIST. */
  replace?: boolean;
  /** What is on the disk on return. `content` is for one of many files, whose writer calls `syncFolder` at the end. */
  sync?: "all" | "content" | "nothing";
  /** Where the unfinished file lies, on the same file system. The caller then makes the folders, and sweeps up after a kill. */
  staging?: string;
  /** For a folder that Baton seldom writes to: not even a kill leaves the unfinished file there. */
  leaveNothing?: boolean;
  /** Runs once the new content is safe on disk as `staged`, and puts it in place or throws. */
  finish?(putInPlace: () => void, staged: string): Promise<void>;
}

/** Writes a private file that appears whole or not at all, replacing any file of that name. Makes missing folders. */
export async function writeWholeFile(
  path: string,
  chunks: AsyncIterable<Chunk> | Iterable<Chunk>,
  { signal, replace = true, sync = "all", staging, leaveNothing, finish }: WriteOptions = {},
): Promise<void> {
  let stopWatching: (() => void) | undefined;
  try {
    staging ??= stagingIn(dirname(path), leaveNothing ? 0 : ABANDONED_MS);
    if (leaveNothing) stopWatching = removeIfKilled(resolve(staging));
    // Making a file and syncing it are the slow steps, so several writers may wait for them at once.
    const fd = await promisify(open)(staging, "wx", 0o600);
    const disk = sync === "nothing" ? undefined : new RunningSync(fd);
    try {
      for await (const chunk of chunks) {
        signal?.throwIfAborted();
        const size = writeChunk(fd, chunk);
        disk?.wrote(size);
      }
      await disk?.finish();
    } finally {
      await disk?.idle();
      closeSync(fd);
    }
    signal?.throwIfAborted();
    const staged = staging;
    const putInPlace = (): void => (replace ? storePlatform.replaceFile(staged, path) : linkOrCopy(staged, path));
    if (finish) await finish(putInPlace, staged);
    else putInPlace();
    if (!replace) discard(staging);
  } catch (error) {
    discard(staging);
    throw writeFailure(path, error);
  } finally {
    stopWatching?.();
  }
  if (sync === "all") syncFolder(dirname(path));
}

/** As `writeWholeFile`. `finish` runs once the new content is safe on disk, and puts it in place or throws. */
export function writeWholeFileSync(
  path: string,
  chunks: Iterable<Chunk>,
  finish: Finish = (replace) => replace(),
): void {
  let staging: string | undefined;
  try {
    staging = stagingIn(dirname(path));
    const fd = openSync(staging, "wx", 0o600);
    try {
      for (const chunk of chunks) writeChunk(fd, chunk);
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    finish(() => storePlatform.replaceFile(staging as string, path));
  } catch (error) {
    discard(staging);
    throw writeFailure(path, error);
  }
  syncFolder(dirname(path));
}

function writeChunk(fd: number, chunk: Chunk): number {
  const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
  for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at);
  return bytes.length;
}

function discard(staging: string | undefined): void {
  try {
    if (staging) rmSync(staging, { force: true });
  } catch {
    // The write's own outcome is the one to report; a later process sweeps the file away.
  }
}

function stagingIn(folder: string, abandonedMs = ABANDONED_MS): string {
  makeFolder(folder);
  if (!sweptFolders.has(folder)) removeAbandoned(folder, abandonedMs);
  sweptFolders.add(folder);
  // The name is no secret, and loading node:crypto for it would slow every export.
  const random = Math.random().toString(16).slice(2, 10).padEnd(8, "0");
  return join(folder, `.baton-${process.pid}-${random}.tmp`);
}

/** A killed process leaves its staging file, which may be as large as a session. */
function removeAbandoned(folder: string, abandonedMs: number): void {
  for (const path of folderContents(folder)) {
    const pid = STAGED_NAME.exec(basename(path))?.[1];
    if (!pid || pidExists(Number(pid))) continue;
    try {
      if (Date.now() - statSync(path).mtimeMs >= abandonedMs) rmSync(path);
    } catch {
      // Another user's, or already swept.
    }
  }
}

/** Makes the folder's new names durable. */
export function syncFolder(folder: string): void {
  let fd: number | undefined;
  try {
    fd = openSync(folder, "r");
    fsyncSync(fd);
  } catch {
    // Windows and some network file systems cannot sync a folder. The file is in place either way.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
