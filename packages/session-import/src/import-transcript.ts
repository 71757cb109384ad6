import type { Session } from "@baton/session-format";
import { AGENTS } from "./agents.ts";
import { detectAgent } from "./files/detect.ts";
import { isTranscriptAdapter } from "./files/transcript-adapter.ts";
import type { Chunks, ImportOptions } from "./reader-input.ts";

/** An agent's name, such as `claude-code`. */
export type Source = string;

/**
 * Which agent wrote the file that starts with `head`; undefined for Baton's, pi's and xcsh's files and for anything
 * else. The first line that tells decides, and it may be cut off, so 64 KB is enough unless that much is damaged.
 */
export function detectSource(head: Uint8Array): Source | undefined {
  const adapter = detectAgent(head, AGENTS);
  return adapter && isTranscriptAdapter(adapter) ? adapter.name : undefined;
}

/** Another agent's transcript as a version 3 session. The same input always gives the same session. */
export async function importTranscript(source: Source, chunks: Chunks, options: ImportOptions = {}): Promise<Session> {
  const adapter = AGENTS.filter(isTranscriptAdapter).find(({ name }) => name === source);
  if (!adapter) throw new TypeError(`Unknown source: ${source}`);
  return adapter.convert(chunks, options);
}
