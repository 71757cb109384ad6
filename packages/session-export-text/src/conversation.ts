import type { Message, ToolCall } from "@baton/session-format";
import { messageSections, note, type Section } from "./sections.ts";

/** Lays out messages in order, and says which tool calls never got a result. Sections among them pass through. */
export function* conversationSections(items: Iterable<Message | Section>): Generator<Section> {
  let waiting: ToolCall[] = [];
  function* interrupted(): Generator<Section> {
    for (const call of waiting) yield { title: `Tool result: ${call.name}`, parts: [note("Interrupted: no result")] };
    waiting = [];
  }
  for (const item of items) {
    if (!("role" in item)) {
      yield item;
      continue;
    }
    if (item.role === "user" || item.role === "assistant") yield* interrupted();
    if (item.role === "assistant") waiting = item.content.filter((block) => block.type === "toolCall");
    if (item.role === "toolResult") {
      const at = waiting.findIndex((call) => call.id === item.toolCallId);
      if (at !== -1) waiting.splice(at, 1);
    }
    yield* messageSections(item);
  }
  yield* interrupted();
}
