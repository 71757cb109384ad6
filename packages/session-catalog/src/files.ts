import { closeSync, type Dirent, openSync, readdirSync, readSync, realpathSync, type Stats, statSync } from "node:fs";
import { resolve, sep } from "node:path";

export const TRANSCRIPT_ENDING = /\.jsonl(\.gz|\.zst)?$/;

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

export const realPath = (path: string): string => unlessFailing(() => realpathSync.native(path)) ?? resolve(path);

/** Changes with every write. The change time is in it because a program can set the others back. */
export const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";

/** A second write within one tick of the file system's clock would leave the stamp as it is. */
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

export interface WalkOptions {
  /** 1 for the folder alone. */
  depth: number;
  /** Whether to enter a folder that is named after a transcript, and so holds its artifacts or subagents. */
  attachments?: boolean;
  onFolder?: (folder: string) => void;
}

/** The transcripts under `folder`, by name. Of a file that is there both plain and compressed, the plain one. */
export function transcriptsIn(folder: string, options: WalkOptions, found: string[] = []): string[] {
  options.onFolder?.(folder);
  const children: Dirent[] = unlessFailing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const names = new Set(children.map((child) => child.name));
  for (const child of children) {
    const { name } = child;
    const [ending, compression] = TRANSCRIPT_ENDING.exec(name) ?? [];
    if (ending && !child.isDirectory()) {
      if (!compression || !names.has(name.slice(0, -compression.length))) found.push(folder + sep + name);
    } else if (options.depth > 1 && !child.isFile()) {
      const isAttachment = names.has(`${name}.jsonl`) || names.has(`${name}.jsonl.gz`);
      if (options.attachments || !isAttachment)
        transcriptsIn(folder + sep + name, { ...options, depth: options.depth - 1 }, found);
    }
  }
  return found;
}
