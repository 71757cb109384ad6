import type { SessionState } from "@baton/session-archive";
import * as z from "zod/mini";

const text = z.catch(z.string(), "");
const maybeText = z.catch(z.optional(z.string()), undefined);
const count = z.catch(z.number(), 0);

/** What a backup notes beside a session's files. Another machine wrote it, so each field is checked on its own. */
const summarySchema = z.object({
  /** Absent for a file that lists do not show, such as a subagent's. */
  source: maybeText,
  cwd: text,
  title: text,
  messageCount: count,
  created: text,
  /** The time of the last entry. */
  modified: text,
  parentSession: maybeText,
  origin: z.catch(z.optional(z.object({ source: z.string() })), undefined),
  /** Where the original was, and its size as its adapter counts it. */
  locator: text,
  size: count,
  /** The id of the session that this one is a subagent of. */
  partOf: maybeText,
  /** The ids of the sessions whose files hold the start of this one's history. */
  needs: z.catch(z.optional(z.array(z.string())), undefined),
});

export type ArchivedSummary = z.infer<typeof summarySchema>;

export const summaryOf = ({ summary }: Pick<SessionState, "summary">): ArchivedSummary => summarySchema.parse(summary);

/** The session, and all that reading it takes: its subagents, and the sessions that its history starts in. */
export function familyOf<
  Member extends { agent: string; id: string; summary: Pick<ArchivedSummary, "partOf" | "needs"> },
>(session: Member, all: readonly Member[]): Member[] {
  const family = new Set([session]);
  for (const { id, summary } of family) {
    for (const other of all) {
      const isRelated = other.summary.partOf === id || summary.needs?.includes(other.id);
      if (isRelated && other.agent === session.agent && other.id !== session.id) family.add(other);
    }
  }
  return [...family];
}
