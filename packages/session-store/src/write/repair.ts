import type { Problem } from "@baton/session-format";
import { newHeader } from "../ids.ts";
import { openBytes } from "../read/file-bytes.ts";
import { headerRemains } from "../read/header-remains.ts";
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
    const fallbackHeader = { ...newHeader(options.cwd), ...headerRemains(bytes.path) };
    const { session, storedVersion } = await scanFile(bytes, { fallbackHeader });
    assertWritableVersion(bytes.path, storedVersion);
    const result = { problems: session.problems, entryCount: session.nodes.length };
    // A byte order mark is no damage to Baton, but it hides the header from other readers.
    if (session.problems.length === 0 && bytes.read(0, 1)[0] !== 0xef) return { ...result, backup: undefined };
    unlock = await lockSession(bytes.path);
    return { ...result, backup: rewriteKeepingOriginal(bytes, session) };
  } finally {
    unlock?.();
    bytes.close();
  }
}
