import { type ContentBlock, isJsonObject, type JsonObject } from "@baton/session-format";
import { callBlock, textBlock, unknownBlock } from "../bodies.ts";
import { objectOf, textOf } from "../loose-json.ts";

/** Content as Anthropic's API spells it, always as a list. */
export function rawBlocks(content: unknown): JsonObject[] {
  if (Array.isArray(content) && content.every(isJsonObject)) return content;
  const list = Array.isArray(content) ? content : [content];
  return list.map((part) => (typeof part === "string" ? textBlock(part) : part)).filter(isJsonObject);
}

export function contentBlock(block: JsonObject): ContentBlock {
  const source = objectOf(block.source);
  const data = textOf(source.data);
  if (block.type === "text") return textBlock(textOf(block.text) ?? "");
  if (block.type === "tool_reference") return textBlock(`[Tool loaded: ${textOf(block.tool_name) ?? ""}]`);
  if (data && source.type === "text") return textBlock(data);
  if (data) return { type: "image", data, mimeType: textOf(source.media_type) ?? "image/png" };
  // What a tool that the API ran itself gave back can be encrypted for the API alone.
  const { encrypted_content: _, ...readable } = block;
  return typeof block.text === "string" ? textBlock(block.text) : unknownBlock(readable);
}

/** Also `server_tool_use` and `mcp_tool_use`, which the API runs and answers inside the reply. */
export const isCall = ({ type }: JsonObject): boolean => typeof type === "string" && type.endsWith("tool_use");

export const isResult = ({ type }: JsonObject): boolean => typeof type === "string" && type.endsWith("tool_result");

export function replyBlock(block: JsonObject): ContentBlock {
  if (isCall(block))
    return callBlock(block.id, block.name, isJsonObject(block.input) ? block.input : { input: block.input });
  switch (block.type) {
    case "thinking":
      return { type: "thinking", thinking: textOf(block.thinking) ?? "", thinkingSignature: textOf(block.signature) };
    case "redacted_thinking":
      return { type: "thinking", thinking: "", thinkingSignature: textOf(block.data), redacted: true };
    default:
      return contentBlock(block);
  }
}

export const blocksOf = (record: JsonObject): JsonObject[] => rawBlocks(objectOf(record.message).content);
