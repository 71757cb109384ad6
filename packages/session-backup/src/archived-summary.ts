import type { Archive, SessionState } from "@baton/session-archive";
import * as z from "zod/mini";
import { MARKS } from "./archived-marks.ts";

const text = z.catch(z.string(), "");
const maybeText = z.catch(z.optional(z.string()), undefined);
const count = z.catch(z.number(), 0);

/** What a backup notes beside a session's files. Another machine wrote it, so each field is checked on its own. */
const summarySchema = z.object({
  /** Absent for a file that holds no conversation. */
  source: maybeText,
  cwd: text,
  /** That of its repository, as `host/owner/name`. */
  remote: maybeText,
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

/** An archive's sessions as they are listed, and how many more it has that cannot be read. */
export async function statesOf(
  archive: Archive,
  machine?: string,
): Promise<{ states: (SessionState & { summary: ArchivedSummary })[]; damaged: number }> {
  let damaged = 0;
  const all = await archive.sessions({ machine, onDamaged: (count) => (damaged = count) });
  const states = all.filter(({ agent }) => agent !== MARKS);
  return { states: states.map((state) => ({ ...state, summary: summarySchema.parse(state.summary) })), damaged };
}
