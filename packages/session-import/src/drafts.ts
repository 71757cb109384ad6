import {
  type ContentBlock,
  CUSTOM_TYPES,
  type JsonObject,
  type Message,
  type MessageOf,
  type TextBlock,
  type Usage,
} from "@baton/session-format";
import type { Draft } from "./transcript.ts";

export const textBlock = (text: string): TextBlock => ({ type: "text", text });

/** Providers refuse blocks that they do not know, so an unknown block travels as its JSON. */
export const unknownBlock = (block: unknown): TextBlock => textBlock(JSON.stringify(block));

export function messageDraft(message: Message, timestamp: string): Draft {
  (message as JsonObject).timestamp = Date.parse(timestamp);
  return { body: { type: "message", message }, timestamp };
}

export function injectedDraft(content: ContentBlock[], timestamp: string, display = true): Draft {
  return { body: { type: "custom_message", customType: CUSTOM_TYPES.injected, content, display }, timestamp };
}

/** Data that is kept, and that no model is given. */
export function dataDraft(customType: string, data: unknown, timestamp: string): Draft {
  return { body: { type: "custom", customType, data }, timestamp };
}

export function shellMessage(command: string, output: string, exitCode?: number): MessageOf<"bashExecution"> {
  return { role: "bashExecution", command, output, exitCode, cancelled: false, truncated: false };
}

export function usageOf(
  { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }: Partial<Usage> = {},
  cost?: number,
): Usage {
  return {
    input,
    output,
    cacheRead,
    cacheWrite,
    totalTokens: input + output + cacheRead + cacheWrite,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: cost ?? 0 },
    costUnknown: cost === undefined || undefined,
  };
}

export const messageOf = ({ body }: Draft): Message | undefined => (body.type === "message" ? body.message : undefined);
