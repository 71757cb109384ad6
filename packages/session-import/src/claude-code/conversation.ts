import { contentText, type EntryOf, type JsonObject } from "@baton/session-format";
import { injectedDraft, messageDraft, messageOf, shellMessage, textBlock, usageOf } from "../drafts.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { Conversation, Draft, Step } from "../transcript.ts";
import { asideDraft } from "./asides.ts";
import { contentBlock, isCall, isResult, rawBlocks } from "./blocks.ts";
import type { Link } from "./links.ts";
import { addFragment, emptyReply, type Reply, toolResult } from "./replies.ts";
import { classifyInput } from "./user-input.ts";

const NO_SUMMARY = "Claude Code compacted the conversation here. Its summary is not in the transcript.";

interface Turn extends Step {
  order: number;
  /** The order of the latest prompt on its branch. */
  promptOrder: number;
  reply?: Reply;
  /** What arrived while the reply's tools ran. It follows their results. */
  asides: Draft[];
  compaction?: Pick<EntryOf<"compaction">, "summary">;
}

/** `spawned` takes the subagents that the results name. */
export function buildConversation(links: Link[], spawned: Map<string, string | undefined>): Conversation {
  return new Builder(links, spawned).build();
}

/**
 * Prompts, replies, commands and compactions become steps. Every other record only carries the chain: later fragments
 * and results join their reply wherever they hang, so parallel calls leave no false branch.
 */
class Builder {
  readonly #links: Link[];
  readonly #spawned: Map<string, string | undefined>;
  readonly #steps: Turn[] = [];
  readonly #stepAfter = new Map<Link | undefined, Turn | undefined>();
  readonly #stepOfUuid = new Map<unknown, Turn | undefined>();
  readonly #replies = new Map<unknown, Turn>();
  readonly #calls = new Map<unknown, { name: string; step?: Turn; early: Draft[] }>();
  #at: Turn | undefined;
  #model = "";

  constructor(links: Link[], spawned: Map<string, string | undefined>) {
    this.#links = links;
    this.#spawned = spawned;
  }

  build(): Conversation {
    this.#indexCalls();
    let spoken: Turn | undefined;
    for (const [index, link] of this.#links.entries()) {
      const { record } = link;
      const before = this.#steps.length;
      this.#at = this.#stepAfter.get(link.parent);
      this.#read(link, index);
      this.#stepAfter.set(link, this.#at);
      this.#stepOfUuid.set(record.uuid, this.#at);
      if (this.#at && this.#steps.length > before && !record.teamName && isSpeech(this.#at)) spoken = this.#at;
    }
    for (const step of this.#steps) step.drafts = step.drafts.concat(step.asides);
    return { steps: this.#steps, leaf: this.#latestUnder(spoken) };
  }

  /** Commands run after the last reply can hang off an early record, and must not hide the conversation. */
  #latestUnder(top: Turn | undefined): Turn | undefined {
    const under = new Set<Step | undefined>([top]);
    let leaf = top;
    for (const step of this.#steps) {
      if (!under.has(step.parent)) continue;
      under.add(step);
      leaf = step;
    }
    return leaf;
  }

  #indexCalls(): void {
    for (const { record } of this.#links) {
      for (const block of record.type === "assistant" ? blocksOf(record) : []) {
        if (isCall(block)) this.#calls.set(block.id, { name: textOf(block.name) ?? "unknown", early: [] });
      }
    }
  }

  #read(link: Link, index: number): void {
    const { record } = link;
    const attachment = objectOf(record.attachment);
    if (record.type === "assistant") this.#readReply(link);
    else if (record.type === "user" && record.isCompactSummary) this.#readSummary(link);
    else if (record.type === "user") this.#readUser(link, index);
    else if (record.subtype === "compact_boundary") this.#addCompaction(link);
    else if (attachment.type === "queued_command") {
      const isTyped = (attachment.commandMode ?? "prompt") === "prompt" && !attachment.isMeta;
      this.#readInput(rawBlocks(attachment.prompt), isTyped, link, index);
    } else this.#addAside(asideDraft(link));
  }

  #readReply(link: Link): void {
    const { record, time } = link;
    const message = objectOf(record.message);
    if (message.model === "<synthetic>") {
      const content = blocksOf(record).map(contentBlock);
      const failure = { usage: usageOf({}, 0), stopReason: "error", errorMessage: contentText(content) };
      if (record.isApiErrorMessage) this.#add(messageDraft({ ...emptyReply(this.#model), ...failure }, time));
      else this.#addAside(injectedDraft(content, time));
      return;
    }
    this.#model = textOf(message.model) ?? this.#model;
    let step = this.#replies.get(message.id);
    // Some gateways give every reply one id. No reply goes on past a prompt.
    if (!step || (this.#at && this.#at.promptOrder > step.order)) {
      const reply = emptyReply(this.#model);
      step = Object.assign(this.#add(messageDraft(reply, time)), { reply });
      if (textOf(message.id)) this.#replies.set(message.id, step);
    }
    addFragment(step.reply as Reply, record);
    for (const block of blocksOf(record)) {
      const call = isCall(block) && this.#calls.get(block.id);
      if (!call) continue;
      call.step = step;
      for (const result of call.early.splice(0)) step.drafts.push(result);
    }
    this.#reach(step);
    this.#readResults(link);
  }

  #readUser(link: Link, index: number): void {
    this.#readResults(link);
    const others = blocksOf(link.record).filter((block) => !isResult(block));
    this.#readInput(others, link.record.isMeta !== true, link, index);
  }

  #readResults({ record, time }: Link): void {
    for (const block of blocksOf(record).filter(isResult)) {
      const call = this.#calls.get(block.tool_use_id);
      const draft = messageDraft(toolResult(block, call?.name ?? "unknown"), time);
      if (!call) this.#addAside(draft);
      else (call.step?.drafts ?? call.early).push(draft);
      if (call?.step) this.#reach(call.step);
      const agentId = textOf(objectOf(record.toolUseResult).agentId);
      if (agentId && !this.#spawned.has(agentId)) this.#spawned.set(agentId, textOf(block.tool_use_id));
    }
  }

  #readInput(blocks: JsonObject[], mayBeTyped: boolean, { time }: Link, index: number): void {
    const { typed, injected, shellCommand, shellOutput } = mayBeTyped
      ? classifyInput(blocks, () => this.#isAnswered(index))
      : { typed: [], injected: blocks.map(contentBlock), shellCommand: undefined, shellOutput: undefined };
    if (shellCommand !== undefined) this.#add(messageDraft(shellMessage(shellCommand, ""), time));
    if (shellOutput !== undefined) {
      const ran = this.#at?.drafts[0] && messageOf(this.#at.drafts[0]);
      if (ran?.role === "bashExecution" && !ran.output) ran.output = shellOutput;
      else if (shellOutput) injected.push(textBlock(shellOutput));
    }
    const context = injected.length > 0 ? [injectedDraft(injected, time)] : [];
    if (typed.length > 0) {
      const prompt = this.#add(...context, messageDraft({ role: "user", content: typed }, time));
      prompt.promptOrder = prompt.order;
    } else this.#addAside(context[0]);
  }

  #isAnswered(index: number): boolean {
    for (let next = index + 1; next < this.#links.length; next++) {
      const { record } = this.#links[next] as Link;
      if (record.type === "assistant") return objectOf(record.message).model !== "<synthetic>";
      if (record.type !== "user") continue;
      return record.isMeta === true && !/^(<local-command|Caveat:)/.test(textOf(blocksOf(record)[0]?.text) ?? "");
    }
    return false;
  }

  #addCompaction({ record, time }: Link): Turn {
    const metadata = objectOf(record.compactMetadata);
    const body = { type: "compaction" as const, summary: NO_SUMMARY, tokensBefore: countOf(metadata.preTokens) };
    const head = textOf(objectOf(metadata.preservedSegment).headUuid);
    const keptFrom = head ? this.#stepOfUuid.get(head) : undefined;
    return Object.assign(this.#add({ body, timestamp: time, keptFrom }), { compaction: body });
  }

  #readSummary(link: Link): void {
    const step = this.#at?.compaction?.summary === NO_SUMMARY ? this.#at : this.#addCompaction(link);
    const summary = contentText(blocksOf(link.record).map(contentBlock));
    if (step.compaction && summary) step.compaction.summary = summary;
  }

  #add(...drafts: Draft[]): Turn {
    const parent = this.#at;
    this.#at = { parent, drafts, asides: [], order: this.#steps.length, promptOrder: parent?.promptOrder ?? -1 };
    this.#steps.push(this.#at);
    return this.#at;
  }

  #addAside(draft: Draft | undefined): void {
    if (!draft) return;
    // Only what was said can start a branch.
    if (this.#at && (this.#at.reply?.stopReason === "toolUse" || draft.body.type === "custom"))
      this.#at.asides.push(draft);
    else this.#add(draft);
  }

  /** Whatever follows a reply's fragment or result follows that reply, wherever the record itself hangs. */
  #reach(step: Turn): void {
    if (!this.#at || this.#at.order < step.order) this.#at = step;
  }
}

const blocksOf = (record: JsonObject): JsonObject[] => rawBlocks(objectOf(record.message).content);

function isSpeech({ drafts, reply, compaction }: Turn): boolean {
  return Boolean(reply || compaction) || drafts.some((draft) => messageOf(draft)?.role === "user");
}
