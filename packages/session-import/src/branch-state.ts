import {
  type Content,
  type ContentBlock,
  type Entry,
  type Message,
  modelOf,
  type NewEntry,
} from "@baton/session-format";
import { textBlock } from "./drafts.ts";

const MODEL_IMAGE = /^image\/(png|jpeg|gif|webp)$/;
const BASE64_START = /^[A-Za-z\d+/=\r\n]+$/;

/** Follows one branch, and gives the extra entries that let any model carry on from any point of it. */
export class BranchState {
  #model: string | undefined;
  /** The calls of the latest reply that a result may still answer. */
  #open = new Set<string>();

  copy(): BranchState {
    const copy = new BranchState();
    copy.#model = this.#model;
    copy.#open = new Set(this.#open);
    return copy;
  }

  modelChangeBefore(body: NewEntry): NewEntry | undefined {
    const ref = modelOf(body as Entry);
    const model = ref && `${ref.provider}/${ref.modelId}`;
    if (!model || model === this.#model) return undefined;
    this.#model = model;
    return body.type === "message" ? { type: "model_change", ...ref, model } : undefined;
  }

  /** What a provider would refuse stays in the session, and is edited out of the context. */
  contextEditAfter(body: NewEntry, targetId: string): NewEntry | undefined {
    if (body.type === "message" && body.message.role === "toolResult") {
      if (!this.#open.delete(body.message.toolCallId)) return { type: "context_edit", targetId, replacement: null };
    } else if (body.type === "message") this.#open = new Set(answerableCalls(body.message));
    else if (["custom_message", "compaction", "branch_summary"].includes(body.type)) this.#open = new Set();

    const content = editableContent(body);
    if (!Array.isArray(content) || content.every(isSendable)) return undefined;
    const sendable = content.map((block) =>
      block.type === "image" && !isSendable(block) ? textBlock(`[Attachment not available: ${block.mimeType}]`) : block,
    );
    return { type: "context_edit", targetId, replacement: { content: sendable } };
  }
}

/** A failed reply is left out of requests, so its results would answer nothing. */
function answerableCalls(message: Message): string[] {
  if (message.role !== "assistant" || message.stopReason === "error" || message.stopReason === "aborted") return [];
  return message.content.filter((block) => block.type === "toolCall").map((call) => call.id);
}

function editableContent(body: NewEntry): Content | undefined {
  if (body.type !== "message") return body.type === "custom_message" ? body.content : undefined;
  const { message } = body;
  return message.role === "user" || message.role === "toolResult" || message.role === "custom"
    ? message.content
    : undefined;
}

function isSendable(block: ContentBlock): boolean {
  return block.type !== "image" || (MODEL_IMAGE.test(block.mimeType) && BASE64_START.test(block.data.slice(0, 64)));
}
