import type { Conversation } from "../conversation.ts";
import { type SystemSetup, systemUpdate } from "../system-prompt.ts";
import { todoLines } from "../tools/todo.ts";
import { findCut } from "./cut.ts";
import { type SummaryRequest, summarise } from "./summarise.ts";

const KEPT_TOKENS = 20_000;
const RESERVED_TOKENS = 16_384;

/** Stands in for a window that nobody stated. No model takes more. */
export const LARGEST_WINDOW = 1_000_000;

/** Whether a request of `tokens` leaves too little room for the reply. */
export function nearLimit(tokens: number, contextWindow: number): boolean {
  return tokens > contextWindow - Math.min(Math.max(RESERVED_TOKENS, contextWindow / 10), contextWindow / 4);
}

export interface CompactionRequest extends SummaryRequest {
  system: SystemSetup;
  tokensBefore: number;
}

/** Replaces the older messages of the context by a summary. The log keeps them all. */
export async function compact(
  conversation: Conversation,
  request: CompactionRequest,
): Promise<"done" | "aborted" | "nothing"> {
  const { messages, items, todos, omittedEntries } = conversation;
  const cut = findCut(messages, Math.min(KEPT_TOKENS, request.contextWindow / 4));
  if (cut === undefined) return "nothing";
  const summary = await summarise(messages.slice(0, cut), request);
  if (!summary) return "aborted";

  const open = todos.some((todo) => todo.status !== "completed");
  await conversation.recordOutcome({
    type: "compaction",
    summary: open ? `${summary.text}\n\nTodo list:\n${todoLines(todos)}` : summary.text,
    firstKeptEntryId: items[cut]?.entryId ?? "",
    tokensBefore: request.tokensBefore,
    systemMessage: systemUpdate([], request.system),
    usage: summary.usage,
    // A resume does not read what lies before a compaction, so the list has to travel with it.
    details: { todos },
  });
  conversation.log.flush();
  const left = summary.skimmed + omittedEntries;
  if (left > 0) {
    const message = `The oldest ${left} entries were too many to summarise in full. They are still in the session.`;
    request.emit({ type: "notice", level: "warning", message });
  }
  return "done";
}
