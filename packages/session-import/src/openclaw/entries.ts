import {
  type Content,
  type ContentBlock,
  contentText,
  type Entry,
  type JsonObject,
  type Message,
  type NewEntry,
} from "@baton/session-format";
import { CLEARED, dataBody, injectedBody, inputBodies, messageBody, textBlock } from "../bodies.ts";
import { objectOf, textOf } from "../loose-json.ts";
import { nativeBody } from "../omp/entries.ts";
import { splitPrompt } from "./prompt.ts";

const KNOWN_TYPES = new Set([
  ...["session", "message", "model_change", "thinking_level_change", "compaction", "branch_summary", "custom"],
  ...["custom_message", "label", "session_info", "reset", "leaf"],
]);
/** The gateway writes what it sent to a channel as replies of these models. No real model is given them. */
const GATEWAY_MODELS = new Set<unknown>(["delivery-mirror", "gateway-injected"]);
const REPLY_TAG = /^\[\[\s*reply_to(?:_current|\s*:[^\]\n]*)\s*\]\]\s*/;
const EXIT_NOTE = /\n{0,2}\(Command exited with code -?\d+\)$/;

type WithRole<Role> = Extract<Message, { role: Role }>;

export const isKnownType = (type: string): boolean => KNOWN_TYPES.has(type);

export function bodiesOf(entry: Entry): NewEntry[] {
  const { id: _id, parentId: _parentId, timestamp: _timestamp, ...fields } = entry as JsonObject;
  if (!isKnownType(entry.type)) return [dataBody("openclaw.unknown", fields)];
  // The second is a growing list of hashes, written again for each request.
  if (fields.type === "leaf" || fields.customType === "openclaw.cache-ttl") return [];
  if (fields.type === "reset")
    return [
      { type: "compaction", summary: CLEARED, tokensBefore: 0, firstKeptEntryId: textOf(fields.firstKeptEntryId) },
    ];

  const body = nativeBody(entry, undefined);
  if (body.type === "custom_message" && String(body.customType).startsWith("openclaw"))
    return [injectedBody(blocksIn(body.content))];
  if (body.type !== "message") return [body];
  const { message } = body;
  if (message.role === "user") return userBodies(message);
  if (message.role === "assistant") return [replyBody(message)];
  return [message.role === "toolResult" ? messageBody(withDetails(message)) : body];
}

const blocksIn = (content: Content): ContentBlock[] => (typeof content === "string" ? [textBlock(content)] : content);

function userBodies(message: WithRole<"user">): NewEntry[] {
  const blocks = blocksIn(message.content);
  const { kind = "external_user" } = objectOf((message as JsonObject).provenance);
  if (kind !== "external_user") return [injectedBody(blocks)];
  const injected: ContentBlock[] = [];
  const typed: ContentBlock[] = [];
  for (const block of blocks) {
    const split = block.type === "text" ? splitPrompt(block.text) : undefined;
    if (!split) typed.push(block);
    if (split?.injected) injected.push(textBlock(split.injected));
    if (split?.typed) typed.push(textBlock(split.typed));
  }
  return inputBodies(injected, typed);
}

function replyBody(message: WithRole<"assistant">): NewEntry {
  if (GATEWAY_MODELS.has(message.model)) return dataBody("openclaw.delivered", { text: contentText(message.content) });
  const content = message.content.map((block): ContentBlock => {
    if (block.type === "text") return { ...block, text: block.text.replace(REPLY_TAG, "") };
    // Its other tools have pi's names. `exec` is Codex's word for a script.
    return block.type === "toolCall" && block.name === "exec" ? { ...block, meaning: { kind: "shell" } } : block;
  });
  return messageBody({ ...message, content });
}

/** A failure can be marked in the details alone, which also repeat a command's output. */
function withDetails(message: WithRole<"toolResult">): Message {
  const { aggregated: _aggregated, tail: _tail, ...details } = objectOf(message.details);
  const isError = message.isError || details.status === "error";
  if (message.toolName !== "exec" && message.toolName !== "process") return { ...message, isError };
  const { exitCode, sessionId } = details;
  const hasEnded = typeof exitCode === "number";
  const content = blocksIn(message.content).map((block) =>
    hasEnded && block.type === "text" ? textBlock(block.text.replace(EXIT_NOTE, "")) : block,
  );
  const known = { ...details, exitCode: hasEnded ? exitCode : undefined, process: textOf(sessionId) };
  return { ...message, content, details: known, isError: isError || (hasEnded && exitCode !== 0) };
}
