import type { ContentBlock, NewEntry } from "@baton/session-format";
import { appended } from "../appended.ts";
import { messageBody, usageOf } from "../bodies.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { SourceRecord } from "../source-record.ts";
import type { Draft, Place } from "../transcript.ts";
import { blocksOf, replyBlock } from "./blocks.ts";
import { usageIn } from "./usage.ts";

/** A record, or some of its blocks. */
export type Fragment = Pick<SourceRecord, "read" | "size">;

/** One reply is several records. */
export class ReplyDraft implements Draft {
  readonly type = "message";
  readonly role = "assistant";
  readonly place: Place;
  readonly model: Draft["model"];
  calls: string[] = [];
  /** Whether it stops at the result of a tool that the API ran, and goes on in another entry, which has the usage. */
  isContinued = false;
  /** Whether an earlier reply has its id too, as some gateways give them. */
  sharesId = false;
  #fragments: Fragment[] = [];

  constructor({ key, time }: Place, model: Draft["model"]) {
    this.place = { key, time, size: 0 };
    this.model = model;
  }

  add(fragment: Fragment, calls: string[]): void {
    this.#fragments = appended(this.#fragments, [fragment]);
    this.calls = appended(this.calls, calls);
    this.place.size += fragment.size;
  }

  body(): NewEntry {
    const records = this.#fragments.map((fragment) => fragment.read());
    if (records.every(({ apiBlockIndex }) => typeof apiBlockIndex === "number")) {
      records.sort((a, b) => countOf(a.apiBlockIndex) - countOf(b.apiBlockIndex));
    }
    const content: ContentBlock[] = [];
    let usage = usageOf({}, this.isContinued ? 0 : undefined);
    let stopReason = "stop";
    for (const record of records) {
      for (const block of blocksOf(record)) content.push(replyBlock(block));
      if (objectOf(record.message).stop_reason === "max_tokens") stopReason = "length";
      // Each record repeats the usage, and early ones can hold a partial count.
      const counted = usageIn(record);
      if (!this.isContinued && (counted.totalTokens ?? 0) >= (usage.totalTokens ?? 0)) usage = counted;
    }
    return messageBody({
      role: "assistant",
      content,
      api: "anthropic-messages",
      provider: "anthropic",
      model: this.model?.modelId ?? "",
      responseId: this.sharesId || this.isContinued ? undefined : textOf(objectOf(records[0]?.message).id),
      usage,
      stopReason: this.calls.length > 0 ? "toolUse" : stopReason,
    });
  }
}
