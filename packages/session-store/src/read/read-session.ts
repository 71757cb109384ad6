import type { ScanOptions, Session } from "@baton/session-format";
import { blobFolders, withBlobs } from "./blobs.ts";
import { openBytes } from "./file-bytes.ts";
import { scanFile, scanForResume } from "./scan-file.ts";

export interface ReadOptions extends ScanOptions {
  /** A folder of xcsh image blobs. The one beside the file's own store is always tried. */
  blobsDir?: string;
  /** Checks only what a resume or a whole fork needs: in a large file, not the messages before the last compaction. */
  forResume?: boolean;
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
    const { session, storedVersion } = await (options.forResume ? scanForResume(bytes) : scanFile(bytes, options));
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
