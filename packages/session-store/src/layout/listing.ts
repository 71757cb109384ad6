import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type SessionHeader, SessionScanner } from "@baton/session-format";
import { FileBytes } from "../read/file-bytes.ts";
import { statOf, unlessFailing } from "../read/file-system.ts";

const HEADER_STEP = 2048;
const HEADER_REACH = 1 << 20;

export interface ListedSession {
  path: string;
  modified: Date;
  /** Undefined if the header is damaged, or the file is no session. */
  header: SessionHeader | undefined;
}

/** The `.jsonl` files of `folders`, newest first. A header is read only when its file is reached. */
export function* listFolders(folders: readonly string[]): Generator<ListedSession> {
  const files = folders
    .flatMap(folderContents)
    .filter((path) => path.endsWith(".jsonl"))
    .flatMap((path) => {
      const stats = statOf(path);
      return stats?.isFile() ? [{ path, stats }] : [];
    })
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || (a.path < b.path ? 1 : -1));
  for (const { path, stats } of files) yield { path, modified: stats.mtime, header: readHeader(path) };
}

export function folderContents(folder: string): string[] {
  return unlessFailing(() => readdirSync(folder).map((name) => join(folder, name))) ?? [];
}

/** A file's header as stored, from its first bytes. Undefined if it has none or cannot be read. */
export function readHeader(path: string): SessionHeader | undefined {
  return unlessFailing(() => {
    const bytes = new FileBytes(path);
    try {
      const scanner = new SessionScanner();
      const reach = Math.min(bytes.stats.size, HEADER_REACH);
      for (let at = 0; at < reach && !scanner.header; at += HEADER_STEP) {
        scanner.push(bytes.read(at, Math.min(HEADER_STEP, reach - at)));
      }
      if (!scanner.header) scanner.push(Buffer.from("\n"));
      return scanner.header;
    } finally {
      bytes.close();
    }
  });
}
