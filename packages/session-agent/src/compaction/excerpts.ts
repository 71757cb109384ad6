import { contentBlocks, type Message, toModelMessage } from "@baton/session-format";

/** Bounds the time and money that one compaction takes. */
const MAX_PARTS = 8;
const TOOL_BYTES = 2000;
const OLD_PROMPT_BYTES = 400;

export interface Excerpts {
  /** The conversation as text, in order, each part for one request. */
  parts: string[];
  /** How many of the oldest messages are represented only by the start of their prompts. */
  skimmed: number;
}

/** `messages` as plain text in parts of at most `partBytes`. */
export function excerpts(messages: readonly Message[], partBytes: number): Excerpts {
  const recent = packFromEnd(messages, partBytes, MAX_PARTS, (message) => describe(message, partBytes));
  if (recent.skimmed === 0) return recent;
  const prompts = packFromEnd(messages.slice(0, recent.skimmed), partBytes, 1, (message) =>
    message.role === "user" ? describe(message, OLD_PROMPT_BYTES) : "",
  );
  return { parts: [...prompts.parts, ...recent.parts], skimmed: recent.skimmed };
}

function packFromEnd(
  messages: readonly Message[],
  partBytes: number,
  maxParts: number,
  textOf: (message: Message) => string,
): Excerpts {
  const parts: string[][] = [];
  let room = 0;
  let left = messages.length;
  for (; left > 0; left--) {
    const text = textOf(messages[left - 1] as Message);
    if (!text) continue;
    const size = Buffer.byteLength(text) + 2;
    if (size > room) {
      if (parts.length === maxParts) break;
      parts.push([]);
      room = partBytes;
    }
    parts.at(-1)?.push(text);
    room -= size;
  }
  return { parts: parts.reverse().map((part) => part.reverse().join("\n\n")), skimmed: left };
}

function describe(stored: Message, maxBytes: number): string {
  const message = toModelMessage(stored);
  if (!message) return "";
  const lines = contentBlocks(message.content).flatMap((block) => {
    if (block.type === "toolCall") return `Calls ${block.name} ${shorten(JSON.stringify(block.arguments), TOOL_BYTES)}`;
    return block.type === "text" ? block.text : block.type === "image" ? "(image)" : [];
  });
  const isResult = message.role === "toolResult";
  const text = `[${isResult ? `${message.toolName} result` : message.role}]\n${lines.join("\n")}`;
  return shorten(text, isResult ? Math.min(TOOL_BYTES, maxBytes) : maxBytes);
}

/** Keeps both ends, where the request and the outcome usually are. */
export function shorten(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const half = Math.floor(maxBytes / 2) - 10;
  const bytes = Buffer.from(text);
  return `${bytes.toString("utf8", 0, half)}\n[…]\n${bytes.toString("utf8", bytes.length - half)}`;
}
