import {
  contextNodes,
  FORMAT_VERSION,
  type ScanResult,
  type Session,
  SessionFormatError,
  sessionSettings,
  sessionTitle,
} from "@baton/session-format";
import { SessionStoreError } from "./errors.ts";
import type { FileBytes } from "./file-bytes.ts";
import { scanFile } from "./read-session.ts";

/** Below this size a full check costs too little to skip. */
const SKIM_FROM_BYTES = 4 << 20;

/** Checks all that a resume needs. In a large file, messages before the last compaction are only located. */
export async function scanForResume(bytes: FileBytes): Promise<ScanResult & { skimmed: boolean }> {
  const skim = bytes.stats.size >= SKIM_FROM_BYTES;
  const result = await scanFile(bytes, { skim });
  assertWritableVersion(bytes.path, result.storedVersion);
  const skimmed = skim && result.storedVersion === FORMAT_VERSION && result.session.problems.length === 0;
  if (!skimmed || tailIsSound(result.session)) return { ...result, skimmed };
  return { ...(await scanFile(bytes)), skimmed: false };
}

export function assertWritableVersion(path: string, version: number): void {
  if (version <= FORMAT_VERSION) return;
  const message = `${path} is in format version ${version}, newer than this Baton can write (${FORMAT_VERSION})`;
  throw new SessionStoreError("newer-version", message, { path });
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
