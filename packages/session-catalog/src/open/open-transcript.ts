import type { Source } from "@baton/session-import";
import type { ReadOptions, SessionFile } from "@baton/session-store";

export interface TranscriptFile extends SessionFile {
  /** "native" is the format that Baton, pi and xcsh share. */
  readonly source: Source | "native";
  /** Only a native file that is not compressed can be appended to where it is. */
  readonly compressed: boolean;
}

/** Opens any agent's session file for reading, plain or compressed, by what it holds. It never writes. */
export async function openTranscript(path: string, options: ReadOptions = {}): Promise<TranscriptFile> {
  // Loaded on demand, so that a listing from the cache loads no parser.
  const { readTranscript } = await import("./read-transcript.ts");
  return readTranscript(path, options, { subagents: true, blobs: true, name: true });
}
