import type { SessionKey } from "@baton/session-import";
import type { Progress } from "./progress.ts";

/** An adapter's name. */
export type CatalogSource = string;

/** What is known of a session from its file's content. Text comes from the file: make it printable before showing it. */
export interface Summary {
  id: string;
  /** "" if the file does not say. */
  cwd: string;
  /** One short line; "" if the session has no name and no prompt. */
  title: string;
  messageCount: number;
  /** The header's timestamp. */
  created: string;
  /** The id, or the path, of the session that this one was forked from. */
  parentSession?: string;
  /** Set on Baton's copy of another agent's session. */
  origin?: { source: string; path?: string; size?: number };
  /** What a quick scan found wrong. Only a full read finds damage inside a line. */
  problemCount: number;
  /** Why the file cannot be opened as it is, if it cannot. */
  damage?: string;
}

export interface CatalogRow extends Summary {
  /** What `openSession` takes. */
  key: SessionKey;
  /** The file, or for a session that is none, its locator. */
  path: string;
  source: CatalogSource;
  modified: Date;
  /** Bytes on disk. */
  size: number;
}

export interface SearchHit extends CatalogRow {
  /** One line around the first match. */
  snippet: string;
}

export interface ListOptions<Row = CatalogRow> {
  /** Only this project's sessions. */
  cwd?: string;
  source?: CatalogSource;
  /** Only the newest so many. Older files are not read. */
  limit?: number;
  /** Called about ten times a second while a scan lasts, and never in a short one. */
  onProgress?: (progress: Progress<Row>) => void;
  /** Rejects with the signal's reason. What was read until then stays in the cache. */
  signal?: AbortSignal;
}
