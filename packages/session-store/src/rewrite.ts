import { constants, copyFileSync, existsSync, linkSync, type Stats, statSync } from "node:fs";
import { type Session, serializeSession } from "@baton/session-format";
import { SessionStoreError } from "./errors.ts";
import { realPath } from "./layout.ts";
import { writeWholeFileSync } from "./staged-file.ts";

/** What a file was when last seen. */
export type FileMark = Pick<Stats, "ino" | "size">;

/** Refuses to go on if a program that ignores the lock has grown, replaced or removed the file. */
export function assertUnchanged(path: string, mark: FileMark): void {
  const now = statSync(path, { throwIfNoEntry: false });
  if (now?.ino === mark.ino && now.size === mark.size) return;
  const message = `Another program ${now ? "changed" : "removed"} ${path}; nothing was written`;
  throw new SessionStoreError("changed", message, { path });
}

/** Replaces a locked file with `session` in one step, and returns the path at which the original is kept. */
export function rewriteKeepingOriginal(path: string, session: Session, mark: FileMark): string {
  const file = realPath(path);
  let backup = `${file}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${file}.${number}.bak`;
  writeWholeFileSync(file, serializeSession(session), () => {
    assertUnchanged(file, mark);
    try {
      linkSync(file, backup);
    } catch {
      // Not every file system has hard links.
      copyFileSync(file, backup, constants.COPYFILE_EXCL);
    }
  });
  return backup;
}
