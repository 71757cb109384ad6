import * as z from "zod/mini";
import { isJsonObject } from "../json-line.ts";
import type { ToolMeaning } from "../tools/tool-meaning.ts";
import { listOf, maybeFlag, maybeText, type OtherName, otherName, record, text } from "./fields.ts";

const textBlock = record({ type: z.literal("text"), text, textSignature: maybeText });

const imageBlock = record({ type: z.literal("image"), data: text, mimeType: text });

const thinkingBlock = record({
  type: z.literal("thinking"),
  thinking: text,
  thinkingSignature: maybeText,
  redacted: maybeFlag,
});

const toolCallBlock = record({
  type: z.literal("toolCall"),
  id: text,
  name: text,
  arguments: z.catch(z.custom<Record<string, unknown>>(isJsonObject), () => ({})),
  /** Set by the reader of an agent whose words for its tools Baton does not know. */
  meaning: z.optional(z.custom<ToolMeaning>()),
  thoughtSignature: maybeText,
});

const block = z.catch(
  z.union([
    z.discriminatedUnion("type", [textBlock, imageBlock, thinkingBlock, toolCallBlock]),
    record({ type: otherName }),
  ]),
  ({ value }) => ({ type: "unreadable" as OtherName, value }),
);

export const contentSchema = z.catch(z.union([z.array(block), z.string()]), () => []);

/** Replies and tool results are always lists of blocks; a bare string reads as one text block. */
export const blocksSchema = z.pipe(
  z.transform((value: unknown): unknown => (typeof value === "string" ? [{ type: "text", text: value }] : value)),
  listOf(block),
);

export const imageSchema = imageBlock;

export type TextBlock = z.infer<typeof textBlock>;
export type ImageBlock = z.infer<typeof imageBlock>;
export type ToolCall = z.infer<typeof toolCallBlock>;
export type ContentBlock = z.infer<typeof block>;
export type Content = string | ContentBlock[];

export function contentBlocks(content: Content): ContentBlock[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

/** The text blocks alone, one per line. */
export function contentText(content: Content): string {
  const blocks = contentBlocks(content);
  if (blocks.length === 1 && blocks[0]?.type === "text") return blocks[0].text;
  return blocks
    .filter((part) => part.type === "text")
    .map((part) => part.text)
    .join("\n");
}
