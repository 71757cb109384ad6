export type CatalogSource = "baton" | "pi" | "omp" | "claude-code" | "codex";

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
