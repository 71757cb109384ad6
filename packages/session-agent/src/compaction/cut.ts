import type { Message } from "@baton/session-format";
import { messageTokens } from "@baton/session-format";

/**
 * Where the messages that stay word for word begin: at most `budget` tokens of them, never starting at a tool result.
 * `messages.length` keeps none. Undefined if there is nothing new to summarise.
 */
export function findCut(messages: readonly Message[], budget: number): number | undefined {
  const first = messages.findIndex((message) => message.role !== "compactionSummary" && messageTokens(message) > 0);
  const last = messages.findLastIndex((message) => messageTokens(message) > 0);
  if (first === -1) return undefined;

  // A prompt that awaits its answer stays whatever its size.
  let cut = messages[last]?.role === "user" ? last : messages.length;
  let tokens = 0;
  for (let index = last; index >= first; index--) {
    const message = messages[index] as Message;
    tokens += messageTokens(message);
    if (tokens > budget) return cut > first ? cut : undefined;
    if (message.role !== "toolResult" && index > first) cut = index;
  }
  // It all fits, and yet room was asked for: keep the last turn alone.
  const lastPrompt = messages.findLastIndex((message) => message.role === "user");
  if (lastPrompt > first) return lastPrompt;
  return lastPrompt === last ? undefined : messages.length;
}
