import { rmSync } from "node:fs";
import { cp, stat } from "node:fs/promises";
import { describeCause, systemCode } from "./errors.ts";
import { artifactsDirOf, parseSessionFileName } from "./layout.ts";

/** Copies one session's artifacts to another, best-effort. Returns warnings; having no artifacts is none. */
export async function copyArtifacts(fromSession: string, toSession: string): Promise<string[]> {
  const from = artifactsDirOf(fromSession);
  try {
    if (!(await stat(from)).isDirectory()) throw new Error("it is not a folder");
    await cp(from, artifactsDirOf(toSession), { recursive: true, verbatimSymlinks: true });
    return [];
  } catch (error) {
    const absent = systemCode(error) === "ENOENT" && (error as NodeJS.ErrnoException).path === from;
    return absent ? [] : [`Could not copy the artifacts in ${from}: ${describeCause(error)}`];
  }
}

export function removeArtifacts(sessionFile: string): void {
  // Beside a file that a user named, such as src.jsonl, the folder src is not ours to remove.
  if (parseSessionFileName(sessionFile)) rmSync(artifactsDirOf(sessionFile), { recursive: true, force: true });
}
