import { closeSync, existsSync, openSync, rmSync, type Stats, statSync } from "node:fs";
import { type Session, serializeSession } from "@baton/session-format";
import { SessionStoreError } from "../errors.ts";
import { realPath } from "../layout/paths.ts";
import type { FileBytes } from "../read/file-bytes.ts";
import { linkOrCopy } from "./link-or-copy.ts";
import { writeWholeFileSync } from "./staged-file.ts";

/** What a file was when last seen. */
export type FileMark = Pick<Stats, "ino" | "size">;

/** What a program that ignores the lock has done to the file, if anything. */
export function changeOf(path: string, mark: FileMark): "changed" | "removed" | undefined {
  const now = statSync(path, { throwIfNoEntry: false });
  if (!now) return "removed";
  return now.ino === mark.ino && now.size === mark.size ? undefined : "changed";
}

export function assertUnchanged(path: string, mark: FileMark): void {
  const change = changeOf(path, mark);
  if (change)
    throw new SessionStoreError("changed", `Another program ${change} ${path}; nothing was written`, { path });
}

/**
 * Replaces a locked file with `session` in one step, and returns the path at which the original is kept. `original`
 * goes on giving the bytes that it gave.
 */
export function rewriteKeepingOriginal(original: FileBytes, session: Session): string {
  const file = realPath(original.path);
  let backup = `${file}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${file}.${number}.bak`;
  writeWholeFileSync(file, serializeSession(session), (replace) => {
    assertUnchanged(file, original.stats);
    // A rename would get round the file's own permissions.
    closeSync(openSync(file, "r+"));
    linkOrCopy(file, backup);
    // Windows replaces no file that is open, under any of its names.
    original.whileClosed(() => {
      try {
        replace();
        return backup;
      } catch (error) {
        rmSync(backup);
        throw error;
      }
    });
  });
  return backup;
}
