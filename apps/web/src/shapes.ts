// What the server and the site hand to the browser, as JSON.
import type { CatalogRow, Match } from "@baton/session-catalog";
import type { Cost } from "@baton/session-format";
import type { SourceProblem } from "@baton/session-import";
import type { SharePlan } from "@baton/session-service";
import type { SessionKey } from "@baton/session-store";

export type { SiteSession } from "@baton/session-service";

/** The browser gets no locator, and so has none to send back. */
export type SessionName = Omit<SessionKey, "locator">;

/** What the browser is told of a row. */
export type Row = SessionName &
  Pick<CatalogRow, "title" | "project" | "messageCount"> &
  Partial<Match> & { modified: string; damaged?: boolean };

export interface Listing {
  rows: Row[];
  total: number;
  problems?: SourceProblem[];
  /** In how many sessions some lines were skipped. */
  damaged?: number;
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
  problems: SourceProblem[];
}

export interface HandedOff {
  command: string;
  omitted?: string;
  warnings: string[];
}

/** The server holds the page under `id`, and sends that one. */
export interface PlannedShare extends SharePlan {
  id: string;
}
