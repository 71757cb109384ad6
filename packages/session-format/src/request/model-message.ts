import { printable } from "../printable.ts";
import { type Content, type ContentBlock, contentBlocks, type ImageBlock, type TextBlock } from "../schema/content.ts";
import type { Message, MessageOf } from "../schema/message.ts";
import { sendableImage } from "./images.ts";

type Input = TextBlock | ImageBlock;

export interface UserMessage {
  role: "user";
  content: string | Input[];
  timestamp: number;
}

export interface AssistantMessage extends MessageOf<"assistant"> {
  content: Extract<ContentBlock, { type: "text" | "thinking" | "toolCall" }>[];
}

export interface ToolResultMessage {
  role: "toolResult";
  toolCallId: string;
  toolName: string;
  content: Input[];
  isError: boolean;
  timestamp: number;
}

/** A message in one of the three roles that models know. */
export type ModelMessage = UserMessage | AssistantMessage | ToolResultMessage;

const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** A stored message of any agent in the three roles that models know. Undefined if the model is not to see it. */
export function toModelMessage(message: Message): ModelMessage | undefined {
  if (message.role === "assistant") return reply(message);
  if (message.role === "toolResult") {
    const { toolCallId, toolName, isError = false } = message;
    const content = inputs(message.content);
    if (content.length === 0) content.push({ type: "text", text: "(no output)" });
    return { role: "toolResult", toolCallId, toolName, content, isError, timestamp: 0 };
  }
  const content = inputs(userContent(message));
  return content.length > 0 ? fromUser(content) : undefined;
}

export function fromUser(content: string | Input[]): UserMessage {
  const [first, second] = content;
  const lone = typeof first === "object" && first.type === "text" && !second;
  return { role: "user", content: lone ? first.text : content, timestamp: 0 };
}

function userContent(message: Message): Content {
  switch (message.role) {
    case "user":
    case "developer":
    case "custom":
    case "hookMessage":
      return message.content;
    case "bashExecution":
      return execution(`The user ran this shell command:\n${message.command}`, message);
    case "pythonExecution":
      return execution(`The user ran this Python code:\n${message.code}`, message);
    case "fileMention":
      return message.files.flatMap(({ path, content = "", image }) => [
        { type: "text" as const, text: `The user attached ${path}:\n${content}` },
        ...(image ? [image] : []),
      ]);
    case "branchSummary":
      return `The conversation came back from another branch, summarised here:\n\n${message.summary}`;
    case "compactionSummary":
      return `The earlier part of this conversation is summarised here:\n\n${message.summary}`;
    default:
      // Recorded system messages give way to the current prompt and tools; other roles mean nothing to a model.
      return [];
  }
}

function execution(heading: string, run: MessageOf<"bashExecution" | "pythonExecution">): Content {
  if (run.excludeFromContext) return [];
  return [
    heading,
    run.output ? `Output:\n${printable(run.output)}` : "It printed nothing.",
    run.truncated && `The output is cut${run.fullOutputPath ? `; all of it is in ${run.fullOutputPath}` : ""}.`,
    run.cancelled ? "It was cancelled." : run.exitCode && `Exit status ${run.exitCode}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function inputs(content: Content): Input[] {
  return contentBlocks(content).flatMap((block): Input[] => {
    if (block.type === "image") return [sendableImage(block)];
    return block.type === "text" && /\S/.test(block.text) ? [{ type: "text", text: block.text }] : [];
  });
}

function reply(message: MessageOf<"assistant">): AssistantMessage | undefined {
  // Half a reply may hold half a tool call or unsigned reasoning, which providers refuse.
  if (message.stopReason === "error" || message.stopReason === "aborted") return undefined;
  const content = message.content.filter(
    (block) =>
      block.type === "toolCall" || block.type === "thinking" || (block.type === "text" && /\S/.test(block.text)),
  );
  if (content.every((block) => block.type === "thinking")) return undefined;
  // pi-ai sizes the reply from recorded usage, which is stale after a compaction or a change of model.
  const usage = { ...NO_COST, totalTokens: 0, cost: { ...NO_COST, total: 0 } };
  return { api: "", provider: "", model: "", stopReason: "stop", ...message, content, usage } as AssistantMessage;
}
