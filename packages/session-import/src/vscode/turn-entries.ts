import type { JsonObject, NewEntry, Usage } from "@baton/session-format";
import { callBlock, failureBody, injectedBody, messageBody, resultBody, textBlock, usageOf } from "../bodies.ts";
import { draftOf } from "../drafts.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { Conversation, Draft } from "../transcript.ts";
import { attachmentsOf } from "./attachments.ts";
import { metadataOf } from "./rounds.ts";
import { type Call, MEANINGS, onePerFile, type Round } from "./tools.ts";
import { modelOf, usageIn } from "./usage.ts";

/** The last moment that a `Date` prints with a year of four digits. */
const LATEST_MS = 253_402_300_799_999;
/** In milliseconds this is 1973, so a smaller number counts seconds. */
const EARLIEST_MS = 1e11;

export function timeAt(stamp: unknown): string | undefined {
  const count = countOf(stamp);
  return count > 0 && count <= LATEST_MS
    ? new Date(count < EARLIEST_MS ? count * 1000 : count).toISOString()
    : undefined;
}

/** Makes the entries of one request, in the order in which its methods are called. */
export class TurnEntries {
  readonly drafts: Draft[] = [];
  readonly subagents: (Conversation & { callId: string })[] = [];
  time: string;
  readonly #request: JsonObject;
  readonly #key: string;

  constructor(request: JsonObject, key: string, time: string) {
    this.#request = request;
    this.#key = key;
    this.time = time;
  }

  /** `name` tells the entry from the turn's others, and stays the same while the turn goes on. */
  add(name: string, body: NewEntry, size = 0): void {
    this.drafts.push(draftOf({ key: `${this.#key}/${name}`, time: this.time, size }, body));
  }

  addPrompt(): void {
    const { message, confirmation, isSystemInitiated, hiddenFromTranscript, requestHiddenFromTranscript } =
      this.#request;
    const text = textOf(message) ?? textOf(objectOf(message).text);
    const { images, notes } = attachmentsOf(this.#request);
    const content = [...(text ? [textBlock(text)] : []), ...images];
    if (notes.length > 0) this.add("attached", injectedBody(notes));
    if (content.length === 0) return;
    // A button such as "Continue" or "Try Again" sends a request too.
    const isTyped = !confirmation && !isSystemInitiated && !hiddenFromTranscript && !requestHiddenFromTranscript;
    this.add("prompt", isTyped ? messageBody({ role: "user", content }) : injectedBody(content), text?.length);
  }

  /** `summaries` has each compaction's text by the id of the last round that it stands for. */
  addRounds(rounds: Round[], summaries: ReadonlyMap<unknown, string>): void {
    const { modelState, responseId } = this.#request;
    const last = rounds.findLast(isSpoken);
    // A fork gives its copy new ids, but for the one in Copilot's metadata and those of calls.
    const firstCall = rounds.flatMap(({ calls }) => calls)[0]?.id;
    const id = [metadataOf(this.#request).responseId, firstCall, responseId].map(textOf).find(Boolean);
    for (const [at, round] of rounds.entries()) {
      this.#advanceTo(round.time);
      if (round === last) this.#advanceTo(objectOf(modelState).completedAt);
      const usage = round === last ? usageIn(this.#request, rounds.length) : usageOf();
      if (isSpoken(round)) this.#addReply(`reply${at}`, round, usage, id && `${id}/${at}`);
      const summary = summaries.get(round.id);
      if (summary) this.add(`summary${at}`, { type: "compaction", summary, tokensBefore: 0 });
    }
  }

  addFailure(): void {
    const { code, message } = objectOf(objectOf(this.#request.result).errorDetails);
    if (textOf(message) && code !== "canceled" && message !== "Canceled")
      this.add("failure", failureBody(modelOf(this.#request).provider, message as string));
  }

  #advanceTo(ms: unknown): void {
    const time = timeAt(ms);
    if (time && time > this.time) this.time = time;
  }

  #addReply(name: string, round: Round, usage: Usage, responseId?: string): void {
    const { thinking, text } = round;
    const calls = round.calls
      .map((call, at) => ({ ...call, id: call.id || `${this.#key}_${name}_${at}` }))
      .flatMap(onePerFile);
    const content = [
      ...(thinking.trim() ? [{ type: "thinking" as const, thinking }] : []),
      ...(text.trim() ? [textBlock(text)] : []),
      ...calls.map(({ id, name, args, meaning = MEANINGS.get(name) }) => ({ ...callBlock(id, name, args), meaning })),
    ];
    const stopReason = calls.length > 0 ? "toolUse" : "stop";
    const about = { api: "openai-completions", ...modelOf(this.#request), responseId, usage };
    this.add(name, messageBody({ role: "assistant", content, ...about, stopReason }), text.length);
    for (const call of calls) {
      if (call.result) this.add(`result/${call.id}`, resultBody(call.id, call.name, call.result));
      if (call.inner) this.#addSubagent(call, call.inner);
    }
  }

  /** Only its task, its calls and its report are stored, and not its model. */
  #addSubagent({ id, args, result }: Call, calls: Call[]): void {
    const inner = new TurnEntries({ message: args.prompt }, id, this.time);
    inner.addPrompt();
    inner.#addReply("calls", { thinking: "", text: "", calls }, usageOf());
    const report = result?.isError ? undefined : result?.content.find((block) => block.type === "text")?.text;
    if (report) inner.#addReply("report", { thinking: "", text: report, calls: [] }, usageOf());
    const leaf = { parent: undefined, drafts: inner.drafts };
    this.subagents.push({ steps: [leaf], leaf, callId: id }, ...inner.subagents);
  }
}

const isSpoken = ({ thinking, text, calls }: Round): boolean => Boolean(thinking.trim() || text.trim() || calls.length);
