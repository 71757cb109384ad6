// What the server and the site hand to the browser, as JSON.
import type { Hit } from "@baton/session-catalog";
import type { Cost } from "@baton/session-format";

export interface SessionName {
  agent: string;
  id: string;
}

export interface Row extends SessionName {
  title: string;
  project: string;
  modified: string;
  messageCount: number;
  damaged?: boolean;
  hits?: Hit[];
  /** The words of the query that it lacks. */
  missing?: string[];
}

export interface Listing {
  rows: Row[];
  total: number;
  /** How many sessions could not be read. */
  unread?: number;
}

/** One line of an answer that takes a while. One without `progress` is whole, though a fresher one may follow. */
export interface Update<Answer> {
  answer?: Answer;
  progress?: { done: number; total: number };
  error?: string;
}

export interface Choices {
  home: string;
  agents: string[];
  handoffTargets: string[];
}

export interface SessionFacts {
  row: Row;
  /** Where the page is. It opens that page only, so a link copied from it gives no more away. */
  pageUrl: string;
  /** Changes when the session does. */
  stamp: string;
  /** Why it cannot be opened, if it cannot. */
  damage?: string;
  problemCount: number;
  parent?: Row;
  children: Row[];
  files: string[];
  cost?: Cost;
  backup: "current" | "behind" | "none";
}

export interface UsageRow {
  key: string;
  tokens: number;
  cost: number;
}

export interface Usage {
  day: UsageRow[];
  project: UsageRow[];
  model: UsageRow[];
  total: Omit<UsageRow, "key">;
  estimated: boolean;
  unpriced: string[];
}

export interface HandedOff {
  command: string;
  omitted?: string;
  warnings: string[];
}

/** A site's session: its row, its page, and its text by entry. */
export interface SiteSession extends Row {
  page: string;
  passages: [entryId: string, role: string, text: string][];
}
