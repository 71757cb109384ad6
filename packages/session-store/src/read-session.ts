import { resolve } from "node:path";
import { type ScanOptions, type ScanResult, type Session, SessionScanner } from "@baton/session-format";
import { blobFolders, withBlobs } from "./blobs.ts";
import { readFailure } from "./errors.ts";
import { FileBytes } from "./file-bytes.ts";

export interface ReadOptions extends ScanOptions {
  /** A folder of xcsh image blobs. The one beside the file's own store is always tried. */
  blobsDir?: string;
}

/** A session file open for reading. It holds no lock and never writes. */
export interface SessionFile {
  readonly path: string;
  /** Usable until `close`. */
  readonly session: Session;
  /** The format version on disk. */
  readonly storedVersion: number;
  close(): void;
}

/** Opens a session file for reading. Memory follows the number of entries, not their size. */
export async function readSession(path: string, options: ReadOptions = {}): Promise<SessionFile> {
  const bytes = openBytes(path);
  try {
    const { session, storedVersion } = await scanFile(bytes, options);
    return {
      path: bytes.path,
      session: withBlobs(session, blobFolders(bytes.path, options.blobsDir)),
      storedVersion,
      close: () => bytes.close(),
    };
  } catch (error) {
    bytes.close();
    throw error;
  }
}

export function openBytes(path: string): FileBytes {
  try {
    return new FileBytes(resolve(path));
  } catch (error) {
    throw readFailure(resolve(path), error);
  }
}

export async function scanFile(bytes: FileBytes, options: ScanOptions = {}): Promise<ScanResult> {
  try {
    const scanner = new SessionScanner(options);
    for await (const chunk of bytes.chunks()) scanner.push(chunk);
    const result = scanner.finish((offset, size) => bytes.read(offset, size));
    // Where a skim saw damage there may be more, and repairs must not depend on how the file was read.
    const doubtful = options.skim && result.session.problems.length > 0;
    return doubtful ? await scanFile(bytes, { ...options, skim: false }) : result;
  } catch (error) {
    throw readFailure(bytes.path, error);
  }
}
