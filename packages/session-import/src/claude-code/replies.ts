import type { JsonObject, MessageOf, NewEntry, Usage } from "@baton/session-format";
import { messageBody, usageOf } from "../bodies.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { SourceRecord } from "../source-record.ts";
import type { Draft, Place } from "../transcript.ts";
import { blocksOf, replyBlock } from "./blocks.ts";

type Reply = MessageOf<"assistant">;

/** A record, or some of its blocks. */
export type Fragment = Pick<SourceRecord, "read" | "size">;

function emptyReply(model: string): Reply {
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
    this.#fragments.push(fragment);
    for (const id of calls) this.calls.push(id);
    this.place.size += fragment.size;
  }

  body(): NewEntry {
    const reply = emptyReply(this.model?.modelId ?? "");
    const records = this.#fragments.map((fragment) => fragment.read());
    if (records.every(({ apiBlockIndex }) => typeof apiBlockIndex === "number")) {
      records.sort((a, b) => countOf(a.apiBlockIndex) - countOf(b.apiBlockIndex));
    }
    reply.content = records.flatMap((record) => blocksOf(record).map(replyBlock));
    const messages = records.map((record) => objectOf(record.message));
    if (this.calls.length > 0) reply.stopReason = "toolUse";
    else if (messages.some((message) => message.stop_reason === "max_tokens")) reply.stopReason = "length";
    if (this.isContinued) return messageBody({ ...reply, usage: usageOf({}, 0) });
    // Each record repeats the usage, and early ones can hold a partial count.
    const usages = records.map(usageIn).sort((a, b) => (a.totalTokens ?? 0) - (b.totalTokens ?? 0));
    const responseId = this.sharesId ? undefined : textOf(messages[0]?.id);
    return messageBody({ ...reply, responseId, usage: usages.at(-1) ?? reply.usage });
  }
}

function usageIn(record: JsonObject): Usage {
  const usage = objectOf(objectOf(record.message).usage);
  const tokens = {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
    cacheWrite1h: countOf(objectOf(usage.cache_creation).ephemeral_1h_input_tokens),
  };
  return usageOf(tokens, typeof record.costUSD === "number" ? countOf(record.costUSD) : undefined);
}
