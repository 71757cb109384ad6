import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { unlessFailing } from "@baton/session-store";

const SAMPLE_BYTES = 4 << 10;

/** Notes that a file was read up to `size`, with whatever its reader needs to go on. */
export function bookmarkOf(path: string, size: number, state: unknown): string {
  return JSON.stringify([size, fingerprint(path, size), state]);
}

/** The reader's state, if the file has only grown since. A write that adds nothing must have changed something. */
export function stateAt<State>(path: string, size: number, bookmark: string | undefined): State | undefined {
  const [then, print, state] = bookmark ? JSON.parse(bookmark) : [];
  return then < size && print === unlessFailing(() => fingerprint(path, then)) ? state : undefined;
}

export function readRange(path: string, start: number, end: number): Buffer {
  return withFile(path, (fd) => rangeOf(fd, start, end));
}

/** Tells the first `size` bytes from those of a rewritten file: by the file's number, and by both their ends. */
function fingerprint(path: string, size: number): string {
  const sample = Math.min(size, SAMPLE_BYTES);
  return withFile(path, (fd) =>
    [fstatSync(fd).ino, crc32(rangeOf(fd, 0, sample)), crc32(rangeOf(fd, size - sample, size))].join(":"),
  );
}

function rangeOf(fd: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
}

function withFile<Result>(path: string, use: (fd: number) => Result): Result {
  const fd = openSync(path, "r");
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}
