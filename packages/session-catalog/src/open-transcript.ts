import { openSession, SessionImportError, type Source } from "@baton/session-import";
import type { ReadOptions, SessionFile } from "@baton/session-store";
import { SessionCatalogError } from "./errors.ts";

export interface TranscriptFile extends SessionFile {
  /** "native" is the format that Baton, pi and xcsh share. */
  readonly source: Source | "native";
  /** Only a native file that is not compressed can be appended to where it is. */
  readonly compressed: boolean;
}

/** Opens any agent's session file for reading, plain or compressed, by what it holds. It never writes. */
export async function openTranscript(path: string, options: ReadOptions = {}): Promise<TranscriptFile> {
  try {
    return (await openSession(path, options)) as TranscriptFile;
  } catch (error) {
    if (!(error instanceof SessionImportError) || (error.code !== "limit" && error.code !== "damaged-archive"))
      throw error;
    throw new SessionCatalogError(error.code, error.message, { cause: error.cause });
  }
}
