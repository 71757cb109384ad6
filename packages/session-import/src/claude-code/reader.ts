import { contentText, type JsonObject } from "@baton/session-format";
import { NO_TIME, objectOf, textOf } from "../loose-json.ts";
import { looksLikeMessage, readRecords, reportUnknown } from "../records.ts";
import type { SourceRecord } from "../source-record.ts";
import type { Findings, Reader, ReaderOptions, Transcript } from "../transcript.ts";
import { contentBlock } from "./blocks.ts";
import { isBookkeeping, skimBookkeeping } from "./bookkeeping.ts";
import { ConversationBuilder } from "./conversation.ts";
import { linkOf } from "./link-of.ts";
import { type Link, LinkIndex } from "./links.ts";
import { PromptQueue } from "./queue.ts";
import { ResultReader } from "./results.ts";
import { chooseSessionId, noteBookkeeping, noteTreeRecord, type SessionFacts } from "./session-facts.ts";
import { classifyInput, inputBlocks } from "./user-input.ts";

const TREE_TYPES = new Set<unknown>(["user", "assistant", "system", "attachment", "progress"]);

interface MarkState {
  sessionId: string | undefined;
  facts: SessionFacts;
}

export const readClaudeCode: Reader = async (chunks, options) => {
  const reader = new FileReader(options);
  const findings = await readRecords(chunks, options, {
    isTopLevel: (record) => "parentUuid" in record || isBookkeeping(record.type),
    skim: skimBookkeeping,
    onRecord: (record, source, findings) => reader.take(record, source, findings),
  });
  return reader.finish(findings);
};

class FileReader {
  readonly #options: ReaderOptions;
  readonly #before: MarkState | undefined;
  readonly #index = new LinkIndex();
  readonly #queue = new PromptQueue();
  readonly #results: ResultReader;
  readonly #facts: SessionFacts;
  /** Those of a subagent's own file, which has nothing but sidechain records. */
  readonly #sidechainFacts: SessionFacts = {};
  readonly #sessionIds = new Map<string, number>();
  readonly #summaries: JsonObject[] = [];
  /** Results that came before their calls, or without them. */
  readonly #early: Link[] = [];
  readonly #replyIds = new Set<string | undefined>();
  #hasMain = false;
  #lastTime = NO_TIME;
  /** The latest prompt, or start of a reply, with nothing left in the queue. */
  #marked: Link | undefined;

  constructor(options: ReaderOptions) {
    this.#options = options;
    this.#before = options.from?.state as MarkState | undefined;
    this.#facts = { ...this.#before?.facts };
    this.#results = new ResultReader(options.toolOutput);
  }

  take(record: JsonObject, source: SourceRecord, findings: Findings): void {
    const sessionId = textOf(record.sessionId);
    if (sessionId) this.#sessionIds.set(sessionId, (this.#sessionIds.get(sessionId) ?? 0) + 1);
    this.#lastTime = source.time;
    source.id = textOf(record.uuid);
    if (isBookkeeping(record.type) && !("parentUuid" in record)) {
      noteBookkeeping(this.#facts, record);
      if (record.type === "summary") this.#summaries.push(record);
      if (record.type === "queue-operation") this.#queue.operate(record, source);
      return;
    }
    if (!source.id && record.isSidechain !== true && objectOf(record.attachment).type === "queued_command") {
      this.#queue.noteJoined(contentText(inputBlocks(record).map(contentBlock)), source);
      return;
    }
    if (this.#index.isRepeat(record)) return;
    const isKnown = TREE_TYPES.has(record.type);
    if (!isKnown && !isBookkeeping(record.type))
      reportUnknown(findings, record.type, source.line, looksLikeMessage(record));
    const isInherited = isBookkeeping(record.type) || (this.#options.parent?.holds?.(record) ?? false);
    const link = linkOf(record, source, this.#results, isInherited);
    this.#index.add(link);
    if (link.drafts?.some(({ answers }) => answers !== undefined && !this.#results.hasCall(answers)))
      this.#early.push(link);
    if (!isKnown) return;
    noteTreeRecord(link.agent === undefined ? this.#facts : this.#sidechainFacts, record);
    if (link.agent === undefined) this.#followMain(link, record);
  }

  #followMain(link: Link, record: JsonObject): void {
    this.#hasMain = true;
    const { reply } = link;
    if (reply && !this.#replyIds.has(reply.id)) {
      this.#queue.noteNewReply(link);
      if (reply.id) this.#replyIds.add(reply.id);
      if (reply.model !== "<synthetic>") this.#offerMark(link);
    }
    if (!link.hasInput) return;
    const isPrompt = link.kind === "user" && classifyInput(record, () => false).typed.length > 0;
    this.#queue.noteInput(contentText(inputBlocks(record).map(contentBlock)), link, isPrompt);
    if (isPrompt) this.#offerMark(link);
  }

  #offerMark(link: Link): void {
    if (!link.drafts && !link.isTeammate && this.#queue.isEmpty) this.#marked = link;
  }

  finish(findings: Findings): Transcript {
    const index = this.#index;
    const results = this.#results;
    for (const link of this.#early) link.drafts = results.drafts(link.source, link.source.read());
    const lastQueued = this.#queue.end();
    const { main, sidechains, problems, hasGap } = index.arrange();
    const isSubagent = sidechains.length > 0 && !this.#hasMain;
    const links = isSubagent ? [...(sidechains.shift() ?? []), ...main] : main;
    const builder = new ConversationBuilder(links, index);
    const conversation = builder.build(lastQueued);

    const facts = isSubagent ? { ...this.#facts, ...this.#sidechainFacts } : this.#facts;
    // A summary titles the session that holds its leaf, which is often another one.
    facts.summary = textOf(this.#summaries.findLast((note) => index.get(note.leafUuid))?.summary) ?? facts.summary;
    const sessionId = this.#before?.sessionId ?? chooseSessionId(this.#sessionIds, this.#options.path);
    const marked = sidechains.length === 0 && this.#marked && splitsAt(links, this.#marked) ? this.#marked : undefined;
    const step = marked?.step;
    const state: MarkState = { sessionId, facts };
    const { gitBranches, pullRequests } = facts;
    return {
      ...conversation,
      id: isSubagent ? `agent-${links[0]?.agent || links[0]?.source.id}-${sessionId ?? ""}` : sessionId,
      timestamp: facts.timestamp ?? this.#lastTime,
      cwd: facts.relocatedCwd ?? facts.cwd ?? "",
      title: facts.customTitle ?? facts.aiTitle ?? facts.summary,
      parentSession: isSubagent ? sessionId : undefined,
      otherHeaderFields: { gitBranches, pullRequests },
      isSubagent,
      spawned: results.spawned,
      inlineSubagents: sidechains.map((chain) => new ConversationBuilder(chain, index).build()),
      holds: (record) => index.holds(record),
      problems: [...findings.problems, ...problems],
      notes: findings.notes,
      mark: marked && step && { position: marked.source.position, state, step },
      needsEarlier:
        hasGap ||
        builder.lacksKept ||
        sidechains.length + this.#summaries.length > 0 ||
        this.#early.some(({ drafts }) => drafts?.some(({ answers }) => !results.hasCall(answers))) ||
        [...this.#sessionIds.keys()].some((id) => id !== sessionId),
    };
  }
}

/** Whether all that the file has before the link also comes before it in the tree, and nothing else does. */
function splitsAt(links: Link[], link: Link): boolean {
  const at = links.indexOf(link);
  return links.every(({ source }, index) => index < at === source.ordinal < link.source.ordinal);
}
