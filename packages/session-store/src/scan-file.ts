import {
  contextNodes,
  FORMAT_VERSION,
  type ScanOptions,
  type ScanResult,
  type Session,
  SessionFormatError,
  SessionScanner,
  sessionSettings,
  sessionTitle,
} from "@baton/session-format";
import { readFailure } from "./errors.ts";
import type { FileBytes } from "./file-bytes.ts";

/** Below this size a full check costs too little to skip. */
const SKIM_FROM_BYTES = 4 << 20;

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

/** Checks all that a resume needs. In a large file, messages before the last compaction are only located. */
export async function scanForResume(bytes: FileBytes): Promise<ScanResult & { skimmed: boolean }> {
  const skim = bytes.stats.size >= SKIM_FROM_BYTES;
  const result = await scanFile(bytes, { skim });
  const skimmed = skim && result.storedVersion === FORMAT_VERSION && result.session.problems.length === 0;
  if (!skimmed || tailIsSound(result.session)) return { ...result, skimmed };
  return { ...(await scanFile(bytes)), skimmed: false };
}

function tailIsSound(session: Session): boolean {
  try {
    const inContext = new Set(contextNodes(session));
    let inTail = false;
    for (const node of session.nodes) {
      inTail ||= inContext.has(node);
      if (inTail || node.type !== "message") session.record(node);
    }
    sessionSettings(session);
    sessionTitle(session);
    return true;
  } catch (error) {
    if (error instanceof SessionFormatError) return false;
    throw error;
  }
}
