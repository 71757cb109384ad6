import { closeSync, openSync, readSync, type Stats, statSync } from "node:fs";

/** One bad file or folder never breaks a listing. */
export function unlessFailing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const statOf = (path: string): Stats | undefined =>
  unlessFailing(() => statSync(path, { throwIfNoEntry: false }));

/** A second write within one tick of the file system's clock would leave a file's times as they are. */
export function isSettled(stats: Stats | undefined): boolean {
  return !stats || Math.abs(Date.now() - stats.ctimeMs) > (stats.ctimeMs % 1000 === 0 ? 2100 : 25);
}

/** A file's first bytes: so many of them, or as many as fit into a buffer. */
export function readHead(path: string, room: number | Buffer): Buffer {
  const fd = openSync(path, "r");
  try {
    const head = typeof room === "number" ? Buffer.allocUnsafe(room) : room;
    return head.subarray(0, readSync(fd, head, 0, head.length, 0));
  } finally {
    closeSync(fd);
  }
}
