import { contentText, type JsonObject, type MessageOf } from "@baton/session-format";
import { usageOf } from "../drafts.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import { contentBlock, isResult, rawBlocks, replyBlock } from "./blocks.ts";

export type Reply = MessageOf<"assistant">;

export function emptyReply(model: string): Reply {
  return {
    role: "assistant",
    content: [],
    api: "anthropic-messages",
    provider: "anthropic",
    model,
    usage: usageOf(),
    stopReason: "stop",
  };
}

/** One reply is several records. Each repeats the usage, and only the last has the final count. */
export function addFragment(reply: Reply, record: JsonObject): void {
  const message = objectOf(record.message);
  for (const raw of rawBlocks(message.content)) {
    if (isResult(raw)) continue;
    const block = replyBlock(raw);
    reply.content.push(block);
    if (block.type === "toolCall") reply.stopReason = "toolUse";
  }
  if (message.stop_reason === "max_tokens" && reply.stopReason === "stop") reply.stopReason = "length";
  if (!message.usage) return;
  const usage = objectOf(message.usage);
  const tokens = {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
  };
  reply.usage = usageOf(tokens, typeof record.costUSD === "number" ? countOf(record.costUSD) : undefined);
}

export function toolResult(block: JsonObject, toolName: string): MessageOf<"toolResult"> {
  const content = rawBlocks(block.content).map(contentBlock);
  const isError = block.is_error === true || textOf(objectOf(block.content).type)?.endsWith("_error") === true;
  const start = contentText(content.slice(0, 1)).slice(0, 2000);
  const exitCode = isError && toolName === "Bash" ? /^(?:Error: )?Exit code (\d+)/.exec(start)?.[1] : undefined;
  const fullOutputPath = /^<persisted-output>\s[^\n]*saved to: (.+)/.exec(start)?.[1];
  const details = exitCode ? { exitCode: Number(exitCode) } : fullOutputPath ? { fullOutputPath } : undefined;
  return { role: "toolResult", toolCallId: textOf(block.tool_use_id) ?? "", toolName, content, details, isError };
}
