import type { ContentBlock, ModelRef, NewEntry, Usage } from "@baton/session-format";
import { appended } from "../appended.ts";
import { messageBody, textBlock, usageOf } from "../bodies.ts";
import type { SourceRecord } from "../source-record.ts";
import type { Draft, Place } from "../transcript.ts";
import { callOf, contentOf, thinkingOf } from "./items.ts";
import { type RolloutItem, rolloutItem, wordsOf } from "./rollout-item.ts";

/** Consecutive reasoning, text and calls. */
export class ReplyDraft implements Draft {
  readonly type = "message";
  readonly role = "assistant";
  readonly place: Place;
  readonly model: ModelRef | undefined;
  calls: string[] = [];
  usage: Usage | undefined;
  responseId: string | undefined;
  /** Whether more items may join it. */
  isOpen = true;
  readonly #provider: string;
  readonly #isInherited: boolean;
  #sources: SourceRecord[] = [];

  constructor({ source: { key, time }, isInherited = false }: RolloutItem, model: ModelRef) {
    this.place = { key, time, size: 0 };
    this.model = model.modelId ? model : undefined;
    this.#provider = model.provider;
    this.#isInherited = isInherited;
  }

  add(source: SourceRecord): void {
    this.#sources = appended(this.#sources, [source]);
    this.place.size += source.size;
  }

  body(): NewEntry {
    const content: ContentBlock[] = [];
    for (const source of this.#sources)
      for (const block of blocksOf(rolloutItem(source.read(), source))) content.push(block);
    return messageBody({
      role: "assistant",
      content,
      api: "openai-responses",
      provider: this.#provider,
      model: this.model?.modelId ?? "",
      responseId: this.#isInherited ? undefined : this.responseId,
      usage: this.usage ?? usageOf({}, this.#isInherited ? 0 : undefined),
      stopReason: this.calls.length > 0 ? "toolUse" : "stop",
    });
  }
}

function blocksOf(item: RolloutItem): ContentBlock[] {
  switch (item.kind) {
    case "text":
      return contentOf(item.payload.content);
    case "text-echo":
      return [textBlock(wordsOf(item))];
    case "thinking":
      return [thinkingOf(item.payload)];
    case "thinking-echo":
      return [{ type: "thinking", thinking: wordsOf(item) }];
    default:
      return [callOf(item.payload, item.source.key)];
  }
}
