import { type ContentBlock, isJsonObject, type JsonObject } from "@baton/session-format";
import { textBlock, unknownBlock } from "../drafts.ts";
import { objectOf, textOf } from "../loose-json.ts";

/** Content as Anthropic's API spells it, always as a list. */
export function rawBlocks(content: unknown): JsonObject[] {
  const list = Array.isArray(content) ? content : [content];
  return list.flatMap((part) => (typeof part === "string" ? [textBlock(part)] : isJsonObject(part) ? [part] : []));
}

export function contentBlock(block: JsonObject): ContentBlock {
  const source = objectOf(block.source);
  const data = textOf(source.data);
  if (block.type === "text") return textBlock(textOf(block.text) ?? "");
  if (block.type === "tool_reference") return textBlock(`[Tool loaded: ${textOf(block.tool_name) ?? ""}]`);
  if (data && source.type === "text") return textBlock(data);
  if (data) return { type: "image", data, mimeType: textOf(source.media_type) ?? "image/png" };
  return unknownBlock(block);
}

export function replyBlock(block: JsonObject): ContentBlock {
  switch (block.type) {
    case "thinking":
      return { type: "thinking", thinking: textOf(block.thinking) ?? "", thinkingSignature: textOf(block.signature) };
    case "redacted_thinking":
      return { type: "thinking", thinking: "", thinkingSignature: textOf(block.data), redacted: true };
    case "tool_use": {
      const args = isJsonObject(block.input) ? block.input : { input: block.input };
      return { type: "toolCall", id: textOf(block.id) ?? "", name: textOf(block.name) ?? "unknown", arguments: args };
    }
    default:
      return contentBlock(block);
  }
}
