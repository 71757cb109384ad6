import {
  type ContentBlock,
  CUSTOM_TYPES,
  type JsonObject,
  type Message,
  type NewEntry,
  type TextBlock,
  type ToolCall,
  type Usage,
} from "@baton/session-format";
import { textOf } from "./loose-json.ts";

/** What a tool's result says beyond its text, under the same names for every agent. */
interface ResultDetails {
  exitCode?: number;
  /** The change that the agent recorded, as a unified diff. */
  patch?: string;
  /** Whether the user refused the call. */
  declined?: boolean;
  /** The id of a command that outlives its call, on each result that tells of it. */
  process?: string;
  fullOutputPath?: string;
}

export interface Result extends ResultDetails {
  content: ContentBlock[];
  isError: boolean;
}

const DETAILS = ["exitCode", "patch", "declined", "process", "fullOutputPath"] as const;

export const CLEARED = "The conversation was cleared here. Nothing before this point is carried over.";

export const textBlock = (text: string): TextBlock => ({ type: "text", text });

export function callBlock(id: unknown, name: unknown, args: JsonObject): ToolCall {
  return { type: "toolCall", id: textOf(id) ?? "", name: textOf(name) ?? "unknown", arguments: args };
}

/** Providers refuse blocks that they do not know, so an unknown block travels as its JSON. */
export const unknownBlock = (block: unknown): TextBlock => textBlock(JSON.stringify(block));

/** An attachment that is given by URL. Only a data URL holds it. */
export function attachmentAt(url: unknown): ContentBlock[] {
  if (typeof url !== "string") return [];
  const [prefix, mimeType] = /^data:([^;,]+)[^,]*;base64,/.exec(url.slice(0, 200)) ?? [];
  return [
    prefix && mimeType ? { type: "image", data: url.slice(prefix.length), mimeType } : textBlock(`[Image: ${url}]`),
  ];
}

export const messageBody = (message: Message): NewEntry => ({ type: "message", message });

export function injectedBody(content: ContentBlock[], fields: { display?: boolean; details?: object } = {}): NewEntry {
  return { type: "custom_message", customType: CUSTOM_TYPES.injected, content, display: true, ...fields };
}

/** What the harness added to a prompt, then the prompt. Either may be empty. */
export function inputBodies(injected: ContentBlock[], typed: ContentBlock[]): NewEntry[] {
  return [
    ...(injected.length > 0 ? [injectedBody(injected)] : []),
    ...(typed.length > 0 ? [messageBody({ role: "user", content: typed })] : []),
  ];
}

/** A request that the provider or the agent failed. */
export function failureBody(provider: string, errorMessage: string): NewEntry {
  const reply = { role: "assistant" as const, content: [], provider, model: "", usage: usageOf({}, 0) };
  return messageBody({ ...reply, stopReason: "error", errorMessage });
}

/** Data that is kept, and that no model is given. */
export const dataBody = (customType: string, data: unknown): NewEntry => ({ type: "custom", customType, data });

export function shellBody(command: string, output: string, exitCode?: number): NewEntry {
  return messageBody({ role: "bashExecution", command, output, exitCode, cancelled: false, truncated: false });
}

export function resultBody(toolCallId: string, toolName: string, result: Result): NewEntry {
  const { content, isError } = result;
  const known = DETAILS.filter((name) => result[name] !== undefined && result[name] !== false);
  const details = known.length > 0 ? Object.fromEntries(known.map((name) => [name, result[name]])) : undefined;
  return messageBody({ role: "toolResult", toolCallId, toolName, content, details, isError });
}

export function usageOf(
  { input = 0, output = 0, cacheRead = 0, cacheWrite = 0, cacheWrite1h, tier, requests }: Partial<Usage> = {},
  cost?: number,
): Usage {
  return {
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWrite1h: cacheWrite1h || undefined,
    tier,
    requests,
    totalTokens: input + output + cacheRead + cacheWrite,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: cost ?? 0 },
    costUnknown: cost === undefined || undefined,
  };
}
