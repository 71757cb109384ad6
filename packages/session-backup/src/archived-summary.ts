import type { Archive, SessionState } from "@baton/session-archive";
import * as z from "zod/mini";
import { MARKS } from "./archived-marks.ts";
import { writerTag } from "./writer-tag.ts";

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
  /** Where `cwd` was relinked to on the machine that stored it. */
  movedTo: maybeText,
  /** The path from the top of the clone to the session's folder. */
  subfolder: maybeText,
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

export type SummarizedState = SessionState & { summary: ArchivedSummary; writer: string };

/** An archive's sessions as they are listed, the other machines' latest states of them, and how many cannot be read. */
export async function summarizedStates(
  archive: Archive,
  machine?: string,
): Promise<{ states: SummarizedState[]; others: SummarizedState[]; damaged: number }> {
  let damaged = 0;
  let others: SessionState[] = [];
  const all = await archive.sessions({
    machine,
    onDamaged: (count) => (damaged = count),
    onOthers: (states) => (others = states),
  });
  return { states: summarized(all), others: summarized(others), damaged };
}

const summarized = (states: SessionState[]): SummarizedState[] =>
  states
    .filter(({ agent }) => agent !== MARKS)
    .map((state) => ({
      ...state,
      summary: summarySchema.parse(state.summary),
      writer: writerTag(state.machine, state.home),
    }));
