import type { ModelRef } from "../context.ts";
import type { ToolCall } from "../schema/content.ts";
import type { Message } from "../schema/message.ts";
import { limitImages } from "./images.ts";
import {
  type AssistantMessage,
  fromUser,
  type ModelMessage,
  type ToolResultMessage,
  toModelMessage,
} from "./model-message.ts";

/** What every provider accepts. */
const PORTABLE_ID = /^[\w-]{1,40}$/;
const INTERRUPTED = "The call was interrupted, and its outcome is unknown.";

/**
 * Stored messages as a history that any provider accepts: it starts with the user, tool call ids are unique, and each
 * call is followed at once by exactly one result. The calls of `target` itself keep their ids.
 */
export function requestHistory(messages: Iterable<Message>, target?: ModelRef): ModelMessage[] {
  const history: ModelMessage[] = [];
  const usedIds = new Set<string>();
  /** Results stand as interrupted until the real one turns up. By stored id, which a reply may use twice. */
  const waiting = new Map<string, ToolResultMessage[]>();

  function addReply(reply: AssistantMessage): void {
    const isOwn = target !== undefined && reply.provider === target.provider && reply.model === target.modelId;
    const results: ToolResultMessage[] = [];
    for (const block of reply.content) if (block.type === "toolCall") waiting.set(block.id, []);
    const content = reply.content.map((block) => {
      if (block.type !== "toolCall") return block;
      let id = PORTABLE_ID.test(block.id) || (isOwn && block.id) ? block.id : `call_${usedIds.size}`;
      for (let suffix = 0; usedIds.has(id); suffix++) id = `call_${usedIds.size}_${suffix}`;
      usedIds.add(id);
      const call = { ...block, id, name: block.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unknown" };
      const result = interrupted(call);
      results.push(result);
      waiting.get(block.id)?.push(result);
      return call;
    });
    history.push({ ...reply, content });
    for (const result of results) history.push(result);
  }

  function addResult({ toolCallId, toolName, content, isError }: ToolResultMessage): void {
    const place = waiting.get(toolCallId)?.shift();
    if (place) Object.assign(place, { content, isError });
    else history.push(fromUser([{ type: "text", text: `Result of an earlier ${toolName} call:` }, ...content]));
  }

  for (const stored of messages) {
    const message = toModelMessage(stored);
    if (message?.role === "assistant") addReply(message);
    else if (message?.role === "toolResult") addResult(message);
    else if (message) history.push(message);
  }
  if (history[0]?.role === "assistant") history.unshift(fromUser("(The start of this conversation is missing.)"));
  limitImages(
    history.flatMap((one) => (one.role === "assistant" || typeof one.content === "string" ? [] : [one.content])),
  );
  return history;
}

function interrupted({ id, name }: ToolCall): ToolResultMessage {
  const content = [{ type: "text" as const, text: INTERRUPTED }];
  return { role: "toolResult", toolCallId: id, toolName: name, content, isError: true, timestamp: 0 };
}
