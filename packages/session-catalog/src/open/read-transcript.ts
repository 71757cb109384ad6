import { resolve } from "node:path";
import { FORMAT_VERSION, SessionFormatError, type SessionHeader, SessionScanner } from "@baton/session-format";
import { type Chunks, detectSource, importTranscript, type Source } from "@baton/session-import";
import { type ReadOptions, readSession, SessionStoreError } from "@baton/session-store";
import { readHead, statOf, unlessFailing } from "../files.ts";
import { lineBlocks } from "../line-blocks.ts";
import { compressionOf, decompress } from "./decompress.ts";
import type { TranscriptFile } from "./open-transcript.ts";
import { relatedFiles, type Wanted } from "./related-files.ts";

const HEAD_BYTES = 16 << 10;
/** For a file whose first lines are both long and damaged. */
const LONG_HEAD_BYTES = 32 << 20;

/** Stands in for a damaged header where the entries are wanted all the same. */
export const NO_HEADER: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };

export async function readTranscript(given: string, options: ReadOptions, wanted: Wanted): Promise<TranscriptFile> {
  const path = resolve(given);
  const stats = statOf(path);
  const size = stats?.size ?? 0;
  // What cannot be read goes to the store, which has the words for every cause.
  const head = (bytes: number): Buffer =>
    (stats?.isFile() && unlessFailing(() => readHead(path, Math.min(size, bytes)))) || Buffer.alloc(0);
  const imported = async (source: Source, chunks: Chunks, compressed: boolean): Promise<TranscriptFile> => {
    const related = relatedFiles(source, path, wanted, options.blobsDir);
    const session = await importTranscript(source, chunks, { path, size, ...related });
    return { path, session, storedVersion: FORMAT_VERSION, source, compressed, close() {} };
  };

  try {
    const start = head(HEAD_BYTES);
    const compression = compressionOf(start);
    if (compression) {
      const bytes = await decompress(path, compression);
      const source = detectSource(bytes.subarray(0, LONG_HEAD_BYTES));
      return source ? await imported(source, [bytes], true) : inMemory(path, bytes, options);
    }
    let source = detectSource(start);
    if (!source) {
      try {
        return { ...(await readSession(path, options)), source: "native", compressed: false };
      } catch (error) {
        if (error instanceof SessionStoreError && error.code === "not-a-session")
          source = detectSource(head(LONG_HEAD_BYTES));
        if (!source) throw error;
      }
    }
    // Read up to the size that the origin notes, even while the other agent goes on writing.
    return await imported(source, lineBlocks(path, size), false);
  } catch (cause) {
    if (!(cause instanceof SessionFormatError)) throw cause;
    throw new SessionStoreError(cause.code, `${path}: ${cause.message}`, { path, cause });
  }
}

function inMemory(path: string, bytes: Buffer, options: ReadOptions): TranscriptFile {
  const scanner = new SessionScanner({ fallbackHeader: options.fallbackHeader });
  scanner.push(bytes);
  const { session, storedVersion } = scanner.finish((offset, size) => bytes.subarray(offset, offset + size));
  return { path, session, storedVersion, source: "native", compressed: true, close() {} };
}
