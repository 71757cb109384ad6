import type { Problem, SessionHeader } from "@baton/session-format";
import { newHeader } from "../ids.ts";
import { parseSessionFileName } from "../layout/paths.ts";
import { type FileBytes, openBytes } from "../read/file-bytes.ts";
import { scanFile } from "../read/scan-file.ts";
import { assertWritableVersion } from "../version.ts";
import { lockSession } from "./lock.ts";
import { rewriteKeepingOriginal } from "./rewrite.ts";

export interface RepairResult {
  /** What was wrong, by line of the original. */
  problems: readonly Problem[];
  entryCount: number;
  /** Where the original is kept. Undefined if the file was sound and is untouched. */
  backup: string | undefined;
}

/** Rewrites a damaged file as a clean one. `cwd` is the project to give it if its header no longer says. */
export async function repairSession(path: string, options: { cwd: string }): Promise<RepairResult> {
  const bytes = openBytes(path);
  let unlock: (() => void) | undefined;
  try {
    const { session, storedVersion } = await scanFile(bytes, { fallbackHeader: rebuildHeader(bytes, options.cwd) });
    assertWritableVersion(bytes.path, storedVersion);
    const result = { problems: session.problems, entryCount: session.nodes.length };
    // A byte order mark is no damage to Baton, but it hides the header from other readers.
    if (session.problems.length === 0 && bytes.read(0, 1)[0] !== 0xef) return { ...result, backup: undefined };
    unlock = lockSession(bytes.path);
    return { ...result, backup: rewriteKeepingOriginal(bytes.path, session, bytes.stats) };
  } finally {
    unlock?.();
    bytes.close();
  }
}

/** From what is left of the first line, then the file's name. */
function rebuildHeader(bytes: FileBytes, cwd: string): SessionHeader {
  const firstLine = bytes.read(0, Math.min(bytes.stats.size, 8192)).toString().split("\n", 1)[0] ?? "";
  const remains = firstLine.includes('"parentId"') || firstLine.includes('"role"') ? "" : firstLine;
  const field = (name: string): Partial<SessionHeader> => {
    try {
      return { [name]: JSON.parse(new RegExp(`"${name}"\\s*:\\s*("(?:[^"\\\\]|\\\\.)+")`).exec(remains)?.[1] ?? "") };
    } catch {
      return {};
    }
  };
  return {
    ...newHeader(cwd),
    ...parseSessionFileName(bytes.path),
    ...field("id"),
    ...field("timestamp"),
    ...field("cwd"),
  };
}
