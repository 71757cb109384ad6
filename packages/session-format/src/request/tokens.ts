import { contentBlocks } from "../schema/content.ts";
import type { Message } from "../schema/message.ts";
import { toModelMessage } from "./model-message.ts";

/** Counting bytes rather than characters keeps the estimate near for Chinese and Japanese too. */
export const BYTES_PER_TOKEN = 4;
const IMAGE_TOKENS = 1500;
const MESSAGE_TOKENS = 4;

const estimates = new WeakMap<Message, number>();

export const textTokens = (text: string): number => Math.ceil(new TextEncoder().encode(text).length / BYTES_PER_TOKEN);

/** About how many tokens a model is charged for the message. */
export function messageTokens(message: Message): number {
  let tokens = estimates.get(message);
  if (tokens !== undefined) return tokens;
  const sent = toModelMessage(message);
  tokens = sent ? MESSAGE_TOKENS : 0;
  for (const block of contentBlocks(sent?.content ?? [])) {
    if (block.type === "image") tokens += IMAGE_TOKENS;
    if (block.type === "text") tokens += textTokens(block.text);
    if (block.type === "thinking") tokens += textTokens(block.thinking);
    if (block.type === "toolCall") tokens += textTokens(block.name + JSON.stringify(block.arguments));
  }
  estimates.set(message, tokens);
  return tokens;
}
