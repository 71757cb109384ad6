import type { ContentBlock, JsonObject, NewEntry, ToolCall } from "@baton/session-format";
import { messageBody, textBlock, usageOf } from "../bodies.ts";
import { rawBlocks, replyBlock } from "../claude-code/blocks.ts";
import { objectsOf, textOf } from "../loose-json.ts";
import type { Request } from "./requests.ts";
import { callsOf, isSpeech, speechOf } from "./tools.ts";
import { blocksInXml } from "./xml-calls.ts";

/** Kilo Code records only the model, and a model without a provider would count as none. */
const UNKNOWN_PROVIDER = "unknown";

/** A call as the model made it, and the ids of the calls that it became: none if it only spoke to the user. */
export interface Asked {
  id: string;
  name: string;
  parts: string[];
}

/** A reply's blocks, with its calls as the model made them. With `xmlSeed`, calls are looked for in its text too. */
export function blocksOf(message: JsonObject, xmlSeed: string | undefined): ContentBlock[] {
  const raw = message.type === "reasoning" ? [message] : rawBlocks(message.content);
  const reasoning = textOf(message.reasoning_content);
  return [...(reasoning ? [{ type: "reasoning", text: reasoning }] : []), ...raw].flatMap((block, at) => {
    if (block.type === "reasoning") {
      const thinking =
        textOf(block.text) ??
        objectsOf(block.summary)
          .flatMap(({ text }) => textOf(text) ?? [])
          .join("\n");
      return thinking ? { type: "thinking", thinking } : [];
    }
    if (block.type === "thoughtSignature") return [];
    if (block.type !== "text") return replyBlock(block);
    const text = textOf(block.text) ?? "";
    return xmlSeed ? blocksInXml(text, `${xmlSeed} ${at}`) : text ? textBlock(text) : [];
  });
}

export const askedIn = (blocks: ContentBlock[]): Asked[] =>
  blocks
    .filter((block): block is ToolCall => block.type === "toolCall")
    .map((call) => ({
      id: call.id,
      name: call.name,
      parts: isSpeech(call.name) ? [] : callsOf(call).map(({ id }) => id),
    }));

export function replyBody(
  blocks: ContentBlock[],
  { model = "", provider = model && UNKNOWN_PROVIDER, usage }: Partial<Request>,
): NewEntry {
  const content = blocks.flatMap((block): ContentBlock | ContentBlock[] => {
    if (block.type !== "toolCall") return block;
    if (!isSpeech(block.name)) return callsOf(block);
    const words = speechOf(block);
    return words ? textBlock(words) : [];
  });
  const stopReason = content.some(({ type }) => type === "toolCall") ? "toolUse" : "stop";
  return messageBody({ role: "assistant", content, provider, model, usage: usage ?? usageOf({}, 0), stopReason });
}
