import {
  contextNodes,
  FORMAT_VERSION,
  type ScanOptions,
  type Session,
  SessionFormatError,
  SessionScanner,
  sessionSettings,
  sessionTitle,
} from "@baton/session-format";
import { readFailure } from "../errors.ts";
import type { FileBytes } from "./file-bytes.ts";
import type { StoredSession } from "./stored-session.ts";

/** Below this size a full check costs too little to skip. */
const SKIM_FROM_BYTES = 4 << 20;

interface Scanned {
  session: StoredSession;
  storedVersion: number;
}

export async function scanFile(bytes: FileBytes, options: ScanOptions = {}): Promise<Scanned> {
  try {
    const scanner = new SessionScanner(options);
    for await (const chunk of bytes.chunks()) scanner.push(chunk);
    const result = scanner.finish((offset, size) => bytes.read(offset, size));
    const session: StoredSession = result.session;
    const start = result.verbatimFrom;
    if (start !== undefined) session.verbatim = { bytes, start, count: session.nodes.length };
    // Where a skim saw damage there may be more, and repairs must not depend on how the file was read.
    const doubtful = options.skim && session.problems.length > 0;
    return doubtful ? await scanFile(bytes, { ...options, skim: false }) : result;
  } catch (error) {
    throw readFailure(bytes.path, error);
  }
}

/**
 * Checks all that a resume needs. In a large file, messages before the last compaction are only located; `located` is
 * the session if even that is known already.
 */
export async function scanForResume(
  bytes: FileBytes,
  located?: StoredSession,
): Promise<Scanned & { skimmed: boolean }> {
  const skim = bytes.stats.size >= SKIM_FROM_BYTES;
  const result =
    skim && located ? { session: located, storedVersion: FORMAT_VERSION } : await scanFile(bytes, { skim });
  const skimmed = skim && result.storedVersion === FORMAT_VERSION && result.session.problems.length === 0;
  if (!skimmed || tailIsSound(result.session)) return { ...result, skimmed };
  return { ...(await scanFile(bytes)), skimmed: false };
}

function tailIsSound(session: Session): boolean {
  try {
    const inContext = new Set(contextNodes(session));
    const tailStart = session.nodes.findLastIndex((node) => inContext.delete(node) && inContext.size === 0);
    session.nodes.forEach((node, at) => {
      if (at >= tailStart || node.type !== "message") session.record(node);
    });
    sessionSettings(session);
    sessionTitle(session);
    return true;
  } catch (error) {
    if (error instanceof SessionFormatError) return false;
    throw error;
  }
}
