import { closeSync, type Dirent, openSync, readdirSync, readSync, type Stats, statSync } from "node:fs";
import { basename, sep } from "node:path";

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

export const stemOf = (path: string): string => basename(path).replace(TRANSCRIPT_ENDING, "");

/** Ids come from transcripts and go into paths. */
export const isPlainName = (id: string): boolean => /^[\w-]+$/.test(id);

/** Opening a pipe would wait for its writer, so only a regular file is tried. */
export const isReadableFile = (path: string): boolean =>
  statOf(path)?.isFile() === true && unlessFailing(() => readHead(path, 1)) !== undefined;

/**
 * Changes with every write: the change time is in it because a program can set the others back. Undefined just after a
 * write, since a second one within the same tick of the file system's clock would leave it as it is.
 */
export function stampOf(path: string, { ino, size, mtimeMs, ctimeMs }: Stats): string | undefined {
  const tick = ctimeMs % 1000 === 0 ? 2100 : 25;
  // Some file systems number no files.
  return Math.abs(Date.now() - ctimeMs) > tick ? `${ino || path}:${size}:${mtimeMs}:${ctimeMs}` : undefined;
}

/** At most the first `size` bytes of a file. */
export function readHead(path: string, size: number): Buffer {
  const fd = openSync(path, "r");
  try {
    const head = Buffer.allocUnsafe(size);
    return head.subarray(0, readSync(fd, head, 0, size, 0));
  } finally {
    closeSync(fd);
  }
}

export interface WalkOptions {
  /** 1 for the folder alone. */
  depth: number;
  ending?: RegExp;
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
    const [ending, compression] = (options.ending ?? TRANSCRIPT_ENDING).exec(name) ?? [];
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
