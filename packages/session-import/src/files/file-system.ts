import { type Dirent, readdirSync, type Stats } from "node:fs";
import { basename, sep } from "node:path";
import { isSettled, readHead, statOf, unlessFailing } from "@baton/session-store";

export const TRANSCRIPT_ENDING = /\.jsonl(\.gz|\.zst)?$/;

export const stemOf = (path: string): string => basename(path).replace(TRANSCRIPT_ENDING, "");

/** Ids come from transcripts and go into paths. */
export const isPlainName = (id: string): boolean => /^[\w-]+$/.test(id);

/** Opening a pipe would wait for its writer, so only a regular file is tried. */
export const isReadableFile = (path: string): boolean =>
  statOf(path)?.isFile() === true && unlessFailing(() => readHead(path, 1)) !== undefined;

/** Changes with every write: the change time is in it because a program can set the others back. Undefined just after one. */
export function stampOf(path: string, stats: Stats): string | undefined {
  // Some file systems number no files.
  return isSettled(stats) ? `${stats.ino || path}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : undefined;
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
