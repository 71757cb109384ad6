import { contentText, type JsonObject, type ModelRef, type NewEntry } from "@baton/session-format";
import { appended } from "../appended.ts";
import { failureBody, injectedBody, shellBody, textBlock } from "../bodies.ts";
import { draftOf, draftsFrom } from "../drafts.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { SourceRecord } from "../source-record.ts";
import type { Conversation, Draft } from "../transcript.ts";
import { blocksOf, contentBlock, isCall, isResult } from "./blocks.ts";
import { type Link, type LinkIndex, parentOf } from "./links.ts";
import { type Fragment, ReplyDraft } from "./replies.ts";
import { type TreeStep, TurnTree } from "./turn-tree.ts";
import { bodiesOf, classifyInput } from "./user-input.ts";

const NO_SUMMARY = "Claude Code compacted the conversation here. Its summary is not in the transcript.";

/**
 * Prompts, replies, commands and compactions become steps. Every other record only carries the chain: later fragments
 * and results join their reply wherever they hang, so parallel calls leave no false branch.
 */
export class ConversationBuilder {
  /** Whether a compaction keeps records that were not read. */
  lacksKept = false;
  readonly #links: Link[];
  readonly #index: LinkIndex;
  readonly #tree = new TurnTree();
  readonly #replies = new Map<string | undefined, TreeStep>();
  /** A call's step, or until that is known its results. */
  readonly #calls = new Map<string | undefined, TreeStep | Draft[]>();
  #model: ModelRef | undefined;

  constructor(links: Link[], index: LinkIndex) {
    this.#links = links;
    this.#index = index;
  }

  /** `lastQueued` are the prompts that were typed after the last record. */
  build(lastQueued: SourceRecord[] = []): Conversation {
    const tree = this.#tree;
    for (const { reply } of this.#links) for (const id of reply?.calls ?? []) this.#calls.set(id, []);
    for (const [at, link] of this.#links.entries()) {
      const parent = parentOf(link);
      tree.at = parent?.step;
      tree.isTeammate = link.isTeammate;
      // A second answer to a prompt replaces the first.
      if (!(link.kind === "reply" && parent?.hasInput && !parent.drafts)) tree.finishTurn();
      for (const source of link.queued ?? []) this.#readInput(source);
      this.#read(link, at);
      link.step = tree.at;
    }
    tree.finishTurn();
    for (const source of lastQueued) this.#readInput(source);
    return tree.finish();
  }

  #read(link: Link, at: number): void {
    const { kind, source } = link;
    if (kind === "reply") this.#readReply(link);
    else if (kind === "summary") this.#readSummary(source);
    else if (kind === "boundary") this.#addCompaction(source, NO_SUMMARY);
    else for (const draft of link.drafts ?? []) this.#addResultOrAside(draft);
    if (link.hasInput) this.#readInput(source, kind === "command" ? undefined : () => this.#isAnswered(at));
  }

  #readReply({
    source,
    reply: { id, model, calls } = { id: undefined, model: undefined, calls: [] },
    drafts,
  }: Link): void {
    if (model === "<synthetic>") {
      this.#readSynthetic(source);
      return;
    }
    if (model && model !== this.#model?.modelId) this.#model = { provider: "anthropic", modelId: model };
    if (!drafts) {
      this.#addFragment(id, source, source, calls);
      return;
    }
    // The API ran a tool itself. What the model said after its result must not come before it.
    const record = source.read();
    const results = [...drafts];
    for (const block of blocksOf(record)) {
      const message = { ...objectOf(record.message), content: [block] };
      const fragment = { size: 0, read: (): JsonObject => ({ ...record, message }) };
      if (!isResult(block)) this.#addFragment(id, source, fragment, isCall(block) ? [textOf(block.id) ?? ""] : []);
      else {
        this.#addResultOrAside(results.shift() as Draft);
        const step = this.#replies.get(id);
        if (step) step.isAnsweredInside = true;
      }
    }
  }

  #addFragment(id: string | undefined, source: SourceRecord, fragment: Fragment, calls: string[]): void {
    const tree = this.#tree;
    let step = this.#replies.get(id);
    const earlier = step?.drafts[0] as ReplyDraft | undefined;
    // Some gateways give every reply one id. No reply goes on past a prompt.
    const isPastPrompt = step && tree.at && tree.at.turn.start > step.order;
    if (!step || isPastPrompt || step.isAnsweredInside) {
      const reply = new ReplyDraft(source, this.#model);
      if (step && earlier && !isPastPrompt) {
        earlier.isContinued = true;
        tree.reach(step);
      }
      reply.sharesId = Boolean(isPastPrompt || earlier?.sharesId);
      step = tree.add([reply]);
      if (id) this.#replies.set(id, step);
    }
    (step.drafts[0] as ReplyDraft).add(fragment, calls);
    for (const call of calls) {
      const early = this.#calls.get(call);
      for (const result of Array.isArray(early) ? early : []) step.drafts.push(result);
      this.#calls.set(call, step);
    }
    tree.reach(step);
  }

  /** Claude Code's own words in the place of a reply. */
  #readSynthetic(source: SourceRecord): void {
    const record = source.read();
    const content = blocksOf(record).map(contentBlock);
    if (record.isApiErrorMessage) this.#tree.add([draftOf(source, failureBody("anthropic", contentText(content)))]);
    else this.#tree.addAside(draftOf(source, injectedBody(content)));
  }

  #addResultOrAside(draft: Draft): void {
    const call = this.#calls.get(draft.answers);
    if (!call) this.#tree.addAside(draft);
    else if (Array.isArray(call)) call.push(draft);
    else {
      call.drafts = appended(call.drafts, [draft]);
      this.#tree.reach(call);
    }
  }

  #readInput(source: SourceRecord, isAnswered?: () => boolean): void {
    const tree = this.#tree;
    const record = source.read();
    let answered = false;
    const { shellCommand, shellOutput } = classifyInput(record, () => (answered = isAnswered?.() ?? false));
    if (shellCommand !== undefined) tree.add([draftOf(source, shellBody(shellCommand, ""))]);
    if (shellOutput) this.#addShellOutput(source, shellOutput);
    const drafts = draftsFrom(source, record, answered ? answeredInput : unansweredInput);
    if (drafts.some(({ role }) => role === "user")) tree.add(drafts);
    else for (const draft of drafts) tree.addAside(draft);
  }

  #addShellOutput(source: SourceRecord, output: string): void {
    const [last] = this.#tree.at?.drafts ?? [];
    const ran = last?.role === "bashExecution" ? last.body() : undefined;
    if (ran?.type === "message" && ran.message.role === "bashExecution" && !ran.message.output) {
      ran.message.output = output;
    } else this.#tree.addAside(draftOf(source, injectedBody([textBlock(output)])));
  }

  #isAnswered(at: number): boolean {
    for (let next = at + 1; next < this.#links.length; next++) {
      const { kind, reply, source } = this.#links[next] as Link;
      if (kind === "reply") return reply?.model !== "<synthetic>";
      if (kind === "command" || kind === "boundary" || kind === "summary") return false;
      if (kind !== "user") continue;
      const record = source.read();
      return record.isMeta === true && !/^(<local-command|Caveat:)/.test(textOf(blocksOf(record)[0]?.text) ?? "");
    }
    return false;
  }

  #addCompaction(source: SourceRecord, summary: string): void {
    const { preTokens, preservedMessages, preservedSegment } = objectOf(source.read().compactMetadata);
    const { uuids = [objectOf(preservedSegment).headUuid] } = objectOf(preservedMessages);
    const named = [uuids].flat().filter(textOf);
    const kept = named.flatMap((uuid) => this.#firstStepOf(this.#index.get(uuid)) ?? []);
    this.lacksKept ||= kept.length < named.length;
    const keptFrom = kept.sort((a, b) => a.order - b.order)[0];
    const body: NewEntry = { type: "compaction", summary, tokensBefore: countOf(preTokens) };
    this.#tree.add([{ ...draftOf(source, body), keptFrom }]);
  }

  /** The step that a record is part of. One that only passes on the chain is part of none. */
  #firstStepOf(link: Link | undefined): TreeStep | undefined {
    const step = link?.step;
    const isOwn = link?.kind === "reply" || link?.kind === "user" || step?.drafts[0]?.place === link?.source;
    return isOwn || !step ? step : (this.#tree.steps[step.order + 1] ?? undefined);
  }

  #readSummary(source: SourceRecord): void {
    const summary = contentText(blocksOf(source.read()).map(contentBlock)) || NO_SUMMARY;
    // Attachments can lie between the boundary and its summary.
    let step = this.#tree.at;
    while (step?.drafts[0]?.type === "custom_message") step = step.parent as TreeStep | undefined;
    const boundary = step?.drafts[0]?.type === "compaction" ? step.drafts[0].body() : undefined;
    if (boundary?.type === "compaction" && boundary.summary === NO_SUMMARY) boundary.summary = summary;
    else this.#addCompaction(source, summary);
  }
}

const answeredInput = (record: JsonObject): NewEntry[] => bodiesOf(classifyInput(record, () => true));
const unansweredInput = (record: JsonObject): NewEntry[] => bodiesOf(classifyInput(record, () => false));
