import type { FoundSession, SessionKey } from "@baton/session-import";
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
  /** Set if the row comes from an archive: the host name of the machine that stored it. */
  archived?: string;
}

/** Something that an agent stores as a session. */
export interface InventoryItem extends FoundSession {
  agent: string;
  /** Absent for what lists leave out, such as a subagent's file. `modified` is the time of its last entry. */
  row?: CatalogRow;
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

/** A place in a session that matches a search. */
export interface Hit {
  /** For a match inside a subagent, the entry that holds the subagent. */
  entryId: string;
  /** The message's role, the type of an entry that is no message, or "title". */
  role: string;
  /** One line around the match. */
  snippet: string;
  /** The start and end of each matched word in `snippet`, in order. */
  marks: [start: number, end: number][];
}

/** A session as the history shows it. `modified` is the time of its last entry. */
export interface HistoryRow extends CatalogRow {
  /** The main folder of the repository that it ran in, or outside one its folder, after any relink. */
  project: string;
}

export interface RankedRow extends HistoryRow {
  /** The best first. */
  hits: Hit[];
  /** The words and phrases of the query that the session lacks. */
  missing: string[];
}

/** Which sessions to look at. Every field that is set must hold. */
export interface SessionFilter {
  /** Any folder of the project: of its repository, its worktrees or their subfolders. */
  project?: string;
  /** This folder only. */
  cwd?: string;
  source?: CatalogSource;
  /** Active at this time or later. */
  since?: Date;
  /** Started before this time. */
  until?: Date;
  /** A part of the `provider/id` of a model that replied, in any letter case. */
  model?: string;
  gitBranch?: string;
  pullRequest?: number;
  /** The absolute path of a file that the session changed, there or in another worktree. */
  file?: string;
}

export interface HistoryOptions<Row> extends SessionFilter {
  /** Answers from this catalog's last look at the same sessions, if it has one. Quick, but blind to what came since. */
  remembered?: boolean;
  limit?: number;
  /** Called while sessions are being read, with the answer so far. The newest are read first. */
  onProgress?: (progress: Progress<Row>) => void;
  /** Rejects with the signal's reason. What was read until then is kept. */
  signal?: AbortSignal;
}

export interface SearchOptions extends HistoryOptions<RankedRow> {
  /** Whether the query's last word may be unfinished. */
  typing?: boolean;
  /** Hides what a snippet must not show. It gets the whole text, since part of a secret cannot be recognised. */
  mask?: (text: string) => string;
}

export interface Listing<Row> {
  rows: Row[];
  /** How many there would be without `limit`. */
  total: number;
  /** What was looked at and could not be read: none of it, or with `partly` some of its lines. */
  unread: { path: string; reason: string; partly: boolean }[];
  /** Why the stored index could not be used, if it could not. The answer is complete all the same. */
  bypassed?: string;
}
