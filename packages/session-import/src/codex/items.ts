import {
  type ContentBlock,
  decodeLine,
  derivedId,
  isJsonObject,
  type JsonObject,
  type ToolCall,
} from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import { attachmentAt, textBlock, unknownBlock } from "../bodies.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";

/** Codex nests JSON in strings. Undefined if the string holds anything but an object within the limits. */
export function nestedObject(text: string): JsonObject | undefined {
  return /^\s*\{/.test(text) ? unlessFailing(() => decodeLine(Buffer.from(text))) : undefined;
}

export function contentOf(content: unknown): ContentBlock[] {
  if (typeof content === "string") return [textBlock(content)];
  return (Array.isArray(content) ? content : [content]).flatMap((part): ContentBlock[] => {
    if (typeof part === "string") return [textBlock(part)];
    if (!isJsonObject(part) || part.type === "encrypted_content") return [];
    if (typeof part.text === "string") return [textBlock(part.text)];
    if (part.type === "input_image" || "image_url" in part) return attachmentAt(part.image_url);
    const { data, mimeType } = part;
    return [
      typeof data === "string" && typeof mimeType === "string" ? { type: "image", data, mimeType } : unknownBlock(part),
    ];
  });
}

/** Reasoning is encrypted for one account and model; only its summary is of use anywhere else. */
export function thinkingOf(item: JsonObject): ContentBlock {
  const parts = [...objectsOf(item.summary), ...objectsOf(item.content)];
  const thinking = parts.flatMap((part) => textOf(part.text) ?? []).join("\n\n");
  return thinking ? { type: "thinking", thinking } : { type: "thinking", thinking, redacted: true };
}

/** `key` tells the record from all others, for a call that has no id. */
export function callOf(item: JsonObject, key: string): ToolCall {
  const id = textOf(item.call_id) ?? textOf(item.id) ?? `call_${derivedId(key)}`;
  const name = textOf(item.name) ?? String(item.type).replace(/_call$/, "");
  const given = item.arguments ?? item.input ?? item.action ?? (item.revised_prompt && { prompt: item.revised_prompt });
  const args = typeof given === "string" ? (nestedObject(given) ?? { input: given }) : objectOf(given);
  return { type: "toolCall", id, name, arguments: args };
}
