import type { Listing } from "@baton/session-catalog";
import type { Cost } from "@baton/session-format";

export const USAGE_GROUPS = ["day", "week", "month", "project", "model", "source", "session", "author"] as const;

export type Group = (typeof USAGE_GROUPS)[number];

export interface UsageRow extends Cost {
  /** A local day (for a week its Monday), a month, a folder, a model, an agent, a session's id or a member's role. */
  key: string;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Only by session, as are `source`, `project` and, with a team, `author`. */
  title?: string;
  source?: string;
  project?: string;
  author?: string;
}

export interface UsageReport extends Pick<Listing, "problems" | "damaged"> {
  /** Periods in order of time; anything else, the costliest first. */
  rows: UsageRow[];
  /** Of all rows, also those beyond `limit`. */
  total: Omit<UsageRow, "key">;
  /** A sentence for each agent in the selection that records only a part of its usage, or none. */
  unrecorded: string[];
}
