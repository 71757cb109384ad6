import type { Message, ToolCall } from "@baton/session-format";
import { messageSections, note, type Section } from "./sections.ts";

/** `call` is the one that a result answers. */
export type Layout = (message: Message, call?: ToolCall) => Section[];

/** Lays out messages in order, and says which tool calls never got a result. Sections among them pass through. */
export function* conversationSections(
  items: Iterable<Message | Section>,
  layOut: Layout = messageSections,
): Generator<Section> {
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
    const at = item.role === "toolResult" ? waiting.findIndex((call) => call.id === item.toolCallId) : -1;
    yield* layOut(item, at === -1 ? undefined : waiting.splice(at, 1)[0]);
  }
  yield* interrupted();
}
