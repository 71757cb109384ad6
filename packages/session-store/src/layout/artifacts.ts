import { cpSync, readdirSync, rmSync, statSync } from "node:fs";
import { describeCause, systemCode } from "../errors.ts";
import { artifactsDirOf, parseSessionFileName } from "./paths.ts";

const PROJECT_SIGN = /^(\.(?!DS_Store)|node_modules$|src$|package\.json$|README)/;

/** Copies one session's artifacts to another, best-effort. Returns warnings; having no artifacts is none. */
export function copyArtifacts(fromSession: string, toSession: string): string[] {
  const from = artifactsDirOf(fromSession);
  try {
    if (!statSync(from).isDirectory()) throw new Error("it is not a folder");
    // Beside a file that a user named, such as app.jsonl, the folder app may be their work.
    if (!parseSessionFileName(fromSession) && readdirSync(from).some((name) => PROJECT_SIGN.test(name))) return [];
    cpSync(from, artifactsDirOf(toSession), { recursive: true, verbatimSymlinks: true });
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
