// What the server and the site hand to the browser, as JSON.
import type { CatalogRow, Match } from "@baton/session-catalog";
import type { Cost } from "@baton/session-format";
import type { SourceProblem } from "@baton/session-import";
import type { SharePlan } from "@baton/session-service";

export type { SiteSession } from "@baton/session-service";

/** What the browser is told of a row. It gets no locator, and so has none to send back. */
export interface Row
  extends Pick<CatalogRow, "id" | "title" | "project" | "messageCount" | "starred" | "hidden" | "archived" | "author">,
    Partial<Match> {
  agent: string;
  /** It is a member's masked copy, fetched from the team. */
  isFetched?: boolean;
  modified: string;
  damaged?: boolean;
  /** In the list of a usage bar: its part of that bar. */
  amount?: Amount;
}

export interface Listing {
  rows: Row[];
  total: number;
  /** Whether a higher limit would give more rows. */
  hasMore?: boolean;
  /** How many of `total` each project has. */
  counts?: [project: string, count: number][];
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
  /** With `--team`: the user's role there. */
  author?: string;
}

export interface SessionFacts {
  row: Row;
  /** The folder that it ran in. */
  cwd: string;
  /** Its file, or its place in a database or an archive. */
  place: string;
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

export interface Amount {
  tokens: number;
  cost: number;
}

export interface UsageRow extends Amount {
  key: string;
}

export type UsageGroup = "day" | "project" | "model" | "source" | "author";

export interface Usage extends Record<UsageGroup, UsageRow[]> {
  total: Amount;
  estimated: boolean;
  unpriced: string[];
  unrecorded: string[];
  problems: SourceProblem[];
}

export interface Resumption {
  command: string;
  /** What the user should know before running it. */
  notes: string[];
}

export interface HandedOff extends Resumption {
  to: string;
}

/** The server holds the page under `id`, shows it at `pageUrl`, and sends that one. */
export interface PlannedShare extends SharePlan {
  id: string;
  pageUrl: string;
}

export interface SharedPage {
  id: string;
  sharedAt: string;
  link?: string;
  /** Of an encrypted page whose link does not hold it: what its address needs after the `#`. */
  key?: string;
  message?: string;
  /** Only a gist can be taken back. */
  isGist: boolean;
  /** Why it is not in the share list, if it is not. */
  warning?: string;
}
