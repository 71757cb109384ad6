import { closeSync, fsyncSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeFailure } from "../errors.ts";
import { folderContents } from "../layout/listing.ts";
import { storePlatform } from "../platform/current.ts";
import { pidExists } from "../platform/system.ts";
import { makeFolder } from "./make-folder.ts";

const STAGED_NAME = /^\.baton-([1-9]\d*)-[0-9a-f]{8}\.tmp$/;
const ABANDONED_MS = 60_000;

type Chunk = Uint8Array | string;
type Finish = (replace: () => void) => void;

/**
 * Writes a private file that appears whole or not at all, replacing any file of that name. Makes missing folders. Once
 * `signal` has fired it leaves nothing behind, and throws the signal's reason.
 */
export async function writeWholeFile(
  path: string,
  chunks: AsyncIterable<Chunk> | Iterable<Chunk>,
  { signal }: { signal?: AbortSignal } = {},
): Promise<void> {
  let staged: StagedFile | undefined;
  try {
    staged = new StagedFile(path);
    for await (const chunk of chunks) {
      signal?.throwIfAborted();
      staged.write(chunk);
    }
    staged.commit();
  } catch (error) {
    staged?.discard();
    throw writeFailure(path, error);
  }
}

/** As `writeWholeFile`. `finish` runs once the new content is safe on disk, and puts it in place or throws. */
export function writeWholeFileSync(path: string, chunks: Iterable<Chunk>, finish?: Finish): void {
  let staged: StagedFile | undefined;
  try {
    staged = new StagedFile(path);
    for (const chunk of chunks) staged.write(chunk);
    staged.commit(finish);
  } catch (error) {
    staged?.discard();
    throw writeFailure(path, error);
  }
}

class StagedFile {
  readonly #path: string;
  readonly #staging: string;
  #fd: number | undefined;

  constructor(path: string) {
    this.#path = path;
    // The name is no secret, and loading node:crypto for it would slow every export.
    const random = Math.random().toString(16).slice(2, 10).padEnd(8, "0");
    this.#staging = join(dirname(path), `.baton-${process.pid}-${random}.tmp`);
    makeFolder(dirname(path));
    removeAbandoned(dirname(path));
    this.#fd = openSync(this.#staging, "wx", 0o600);
  }

  write(chunk: Chunk): void {
    const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    for (let at = 0; at < bytes.length; ) at += writeSync(this.#fd as number, bytes, at);
  }

  commit(finish: Finish = (replace) => replace()): void {
    fsyncSync(this.#fd as number);
    this.#close();
    finish(() => storePlatform.replaceFile(this.#staging, this.#path));
    syncFolder(dirname(this.#path));
  }

  discard(): void {
    try {
      this.#close();
      rmSync(this.#staging, { force: true });
    } catch {
      // The failure that led here is the one to report; a later write sweeps the file away.
    }
  }

  #close(): void {
    const fd = this.#fd;
    this.#fd = undefined;
    if (fd !== undefined) closeSync(fd);
  }
}

/** A killed process leaves its staging file, which may be as large as a session. */
function removeAbandoned(folder: string): void {
  for (const path of folderContents(folder)) {
    const pid = STAGED_NAME.exec(basename(path))?.[1];
    if (!pid || pidExists(Number(pid))) continue;
    try {
      if (Date.now() - statSync(path).mtimeMs > ABANDONED_MS) rmSync(path);
    } catch {
      // Another user's, or already swept.
    }
  }
}

function syncFolder(folder: string): void {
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
