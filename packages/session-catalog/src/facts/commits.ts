import {
  type Commit,
  commitsMade,
  contentText,
  isCopiedCall,
  type ToolCall,
  toolAction,
  toolOutcome,
} from "@baton/session-format";
import type { PlacedEntry } from "../text-index/placed-entries.ts";
import type { FactCollector, FactRow } from "./fact-collector.ts";
import { fingerprint } from "./fingerprint.ts";

/**
 * A row for each commit that a call made or tried to make, with the subject as a fingerprint. A call that failed or has no
 * result is not `sure`: it may have committed before that, which only the repository can tell.
 */
export function collectCommits(): FactCollector {
  const rows: FactRow[] = [];
  const unanswered = new Map<ToolCall, PlacedEntry>();
  const note = (call: ToolCall, place: PlacedEntry, commits: Commit[], ended: number | null, isDone: boolean): void => {
    const time = Date.parse(place.entry.timestamp) || 0;
    for (const { hash = null, subject } of commits) {
      const id = fingerprint(`${call.id} ${subject}`);
      rows.push([place.position, place.entryId, id, time, ended, hash, fingerprint(subject), Number(isDone || !!hash)]);
    }
  };
  return {
    add(placed, finished) {
      const { entry } = placed;
      for (const block of entry.type === "message" && entry.message.role === "assistant" ? entry.message.content : []) {
        if (block.type === "toolCall") unanswered.set(block, placed);
      }
      if (!finished) return;
      const { call, place, action, result } = finished;
      unanswered.delete(call);
      if (action.kind !== "shell" || !action.command.includes("commit")) return;
      const { state } = toolOutcome(result);
      if (state === "declined") return;
      const commits = commitsMade(action.command, contentText(result.content));
      note(call, place, commits, Date.parse(entry.timestamp) || null, state === "done");
    },
    finish() {
      for (const [call, place] of unanswered) {
        const action = isCopiedCall(call) ? undefined : toolAction(call);
        if (action?.kind === "shell") note(call, place, commitsMade(action.command, ""), null, false);
      }
      return rows;
    },
  };
}
