import { constants, copyFileSync, linkSync } from "node:fs";

/** Gives a file a second name, or fails with EEXIST if that is taken. */
export function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    // Not every file system has hard links.
    copyFileSync(from, to, constants.COPYFILE_EXCL);
  }
}
