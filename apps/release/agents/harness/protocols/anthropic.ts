import { hash } from "node:crypto";
import {
  distinct,
  type Item,
  image,
  type Json,
  measure,
  type Protocol,
  type Reply,
  type Rule,
  SIGNATURE,
  TOKENS,
} from "./protocol.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const signatureOf = (thinking: string): string => hash("sha256", thinking, "base64");

const blocksOf = (content: Json): Json[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
const idsOf = (blocks: Json[], type: string): string[] =>
  blocks.filter((block) => block.type === type).map((block) => block.id ?? block.tool_use_id);

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  path: /\/v1\/messages$/,

  read(body, rule) {
    const items: Item[] = blocksOf(body.system).map(({ text }) => ({ role: "system", text }));
    // The API joins neighbours of one role before it checks them.
    const turns: { role: "user" | "assistant" | "system"; blocks: Json[] }[] = [];
    for (const { role, content } of body.messages) {
      rule(role === "system" || blocksOf(content).length > 0, "a message has no content");
      if (turns.at(-1)?.role === role) turns.at(-1)?.blocks.push(...blocksOf(content));
      else turns.push({ role, blocks: [...blocksOf(content)] });
    }
    rule(turns[0]?.role === "user", "the first message is not the user's");
    rule(turns.at(-1)?.role !== "assistant", "the last message is the assistant's");
    for (const [at, { role, blocks }] of turns.entries()) {
      const due = idsOf(turns[at - 1]?.blocks ?? [], "tool_use");
      const given = idsOf(blocks, "tool_result");
      rule(given.toSorted().join() === due.toSorted().join(), `calls [${due}] are followed by results [${given}]`);
      rule(
        idsOf(blocks.slice(0, given.length), "tool_result").length === given.length,
        "a result is not first in its message",
      );
      for (const block of blocks) items.push(...readBlock(block, role, rule));
    }
    rule(distinct(turns.flatMap(({ blocks }) => idsOf(blocks, "tool_use"))), "tool_use ids repeat");
    const images = items.filter((item) => item.role === "image");
    rule(images.length <= 100, "more than 100 images");
    for (const { bytes } of images) {
      const { width = 0, height = 0 } = measure(bytes);
      rule(Math.max(width, height) <= (images.length > 20 ? 2000 : 8000), `an image is ${width} by ${height}`);
    }
    return { items, tools: new Map((body.tools ?? []).map((tool: Json) => [tool.name, tool.input_schema])) };
  },

  whole: message,

  events(reply, serial, body) {
    const { content, stop_reason, usage, ...start } = message(reply, serial, body);
    return [
      { type: "message_start", message: { ...start, content: [], stop_reason: null, usage } },
      ...content.flatMap((block: Json, index: number) => {
        const [empty, ...deltas] = piecesOf(block);
        return [
          { type: "content_block_start", index, content_block: { ...block, ...empty } },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ];
      }),
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
      { type: "message_stop" },
    ];
  },
};

/** What a streamed block lacks at its start, and then the deltas that bring it. */
function piecesOf({ text, input, thinking, signature }: Json): Json[] {
  if (input) return [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input) }];
  if (!thinking) return [{ text: "" }, { type: "text_delta", text }];
  return [
    { thinking: "", signature: "" },
    { type: "thinking_delta", thinking },
    { type: "signature_delta", signature },
  ];
}

function readBlock(block: Json, role: "user" | "assistant" | "system", rule: Rule): Item[] {
  switch (block.type) {
    case "text":
      rule(/\S/.test(block.text), "a text block is blank");
      return [{ role, text: block.text }];
    case "image":
      rule(role === "user", "an image is not the user's");
      rule(block.source.data.length <= 5 * 1024 * 1024, "an image is over 5 MB");
      return [image(block.source.data, block.source.media_type, IMAGE_TYPES, rule)];
    case "tool_use":
      rule(role === "assistant", "a call is not the assistant's");
      rule(/^[\w-]+$/.test(block.id), `bad tool_use id ${block.id}`);
      rule(/^[\w-]{1,128}$/.test(block.name), `bad tool name ${block.name}`);
      rule(block.input?.constructor === Object, "a call's input is not an object");
      return [{ role: "call", id: block.id, name: block.name, args: block.input }];
    case "tool_result": {
      rule(role === "user", "a result is not the user's");
      const parts = blocksOf(block.content || []).flatMap((part) => readBlock(part, "user", rule));
      const images = parts.filter((part) => part.role === "image");
      rule(
        !block.is_error || (parts.length > 0 && images.length === 0),
        "a failed result is empty, or is not all text",
      );
      const text = parts.flatMap((part) => ("text" in part ? [part.text] : [])).join("\n");
      return [{ role: "result", id: block.tool_use_id, text }, ...images];
    }
    case "thinking":
    case "redacted_thinking":
      rule(
        [SIGNATURE, signatureOf(block.thinking ?? "")].includes(block.signature ?? block.data),
        "thinking has no valid signature",
      );
      return [];
    default:
      rule(["document", "tool_reference", "tool_addition"].includes(block.type), `unknown block type ${block.type}`);
      return [];
  }
}

function message({ text, thinking, call, inputTokens = TOKENS.input }: Reply, serial: number, body: Json): Json {
  return {
    id: `msg_mock${serial}`,
    type: "message",
    role: "assistant",
    model: body.model,
    content: [
      ...(thinking ? [{ type: "thinking", thinking, signature: signatureOf(thinking) }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...(call ? [{ type: "tool_use", id: `toolu_mock${serial}`, name: call.name, input: call.args }] : []),
    ],
    stop_reason: call ? "tool_use" : "end_turn",
    usage: { input_tokens: inputTokens, output_tokens: TOKENS.output },
  };
}
