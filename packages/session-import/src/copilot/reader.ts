import { contentText, type JsonObject, type NewEntry, type SessionHeader } from "@baton/session-format";
import { CLEARED, dataBody, failureBody, injectedBody, resultBody, shellBody, textBlock } from "../bodies.ts";
import { draftsFrom } from "../drafts.ts";
import { countOf, NO_TIME, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import { recordedRepository } from "../recorded-repository.ts";
import { NO_METADATA, readRecords, reportUnknown } from "../records.ts";
import type { SourceRecord } from "../source-record.ts";
import { StepList } from "../step-list.ts";
import type { Draft, Findings, Reader, Step, Transcript } from "../transcript.ts";
import { type Assets, callOf, PROVIDER, promptBodies, replyBody, resultOf } from "./events.ts";
import { TokenLedger } from "./token-ledger.ts";

const NO_SUMMARY = "Copilot CLI compacted the conversation here. Its summary was not recorded.";
const BOOKKEEPING =
  /^(abort$|(session|model|subagent|hook|permission|external_tool|tool_search)\.|assistant\.(turn_|usage|intent))/;

type Bodies = (data: JsonObject) => NewEntry[];

export const readCopilot: Reader = async (chunks, options) => {
  const reader = new EventReader();
  const findings = await readRecords(chunks, options, {
    isTopLevel: (record) => typeof record.type === "string" && "data" in record && "timestamp" in record,
    onRecord: (record, source, findings) => reader.take(record, source, findings),
  });
  return reader.finish(findings);
};

/** The file's order is the conversation. A subagent's events lie among its parent's, and name the call that started it. */
class EventReader {
  readonly #main = new StepList();
  readonly #subagents = new Map<string, StepList>();
  /** Each subagent's call, by the id that its events have. */
  readonly #starts = new Map<unknown, string | undefined>();
  readonly #calls = new Map<unknown, { name: string; step: Step }>();
  /** The commands that the user typed, by call id. */
  readonly #typed = new Map<unknown, string>();
  readonly #assets: Assets = new Map();
  readonly #ledger = new TokenLedger();
  readonly #branches = new Set<string>();
  #start: JsonObject | undefined;
  #time: string | undefined;
  #cwd: string | undefined;
  #repository: SessionHeader["repository"];
  #title: string | undefined;
  #model = "";
  #reasoning: string | undefined;

  take(record: JsonObject, source: SourceRecord, findings: Findings): void {
    const type = textOf(record.type) ?? "";
    const data = objectOf(record.data);
    source.id = textOf(record.id);
    this.#time ??= source.time;
    if (type.startsWith("session.")) this.#noteSession(type, data, source);
    if (type === "subagent.started") this.#starts.set(record.agentId, textOf(data.toolCallId));
    const list = this.#listOf(
      textOf(data.parentToolCallId) ?? this.#starts.get(record.agentId) ?? textOf(record.agentId),
    );
    const drafts = (make: Bodies): Draft[] => draftsFrom(source, record, ofData(make));

    if (type === "assistant.message") this.#addReply(list, data, drafts);
    else if (type === "assistant.reasoning") this.#reasoning = textOf(data.content);
    else if (type === "tool.user_requested") this.#noteTyped(data);
    else if (type === "tool.execution_start") this.#noteStart(list, data, drafts);
    else if (type === "tool.execution_complete") this.#addResult(list, data, drafts);
    else {
      const make = this.#bodiesFor(type, data);
      if (make) list.add(drafts(make));
      else if (!BOOKKEEPING.test(type)) {
        reportUnknown(findings, type, source.line, /^(user|assistant)\./.test(type) && Boolean(data.content));
        list.add(draftsFrom(source, record, unknownBodies));
      }
    }
  }

  finish({ problems, notes }: Findings): Transcript {
    const start = this.#start;
    if (!start) problems.push(NO_METADATA);
    const subagents = [...this.#subagents].map(([callId, list]) => ({ list, callId }));
    return {
      steps: this.#main.steps,
      leaf: this.#main.leaf,
      id: textOf(start?.sessionId),
      timestamp: timeOf(start?.startTime) ?? this.#time ?? NO_TIME,
      cwd: this.#cwd ?? "",
      title: this.#title,
      otherHeaderFields: {
        gitBranches: this.#branches.size > 0 ? [...this.#branches] : undefined,
        repository: this.#repository,
      },
      spawned: new Map(),
      inlineSubagents: subagents.map(({ list: { steps, leaf }, callId }) => ({ steps, leaf, callId })),
      problems,
      notes,
    };
  }

  #listOf(callId: string | undefined): StepList {
    if (!callId) return this.#main;
    const list = this.#subagents.get(callId) ?? new StepList();
    this.#subagents.set(callId, list);
    return list;
  }

  #noteSession(type: string, data: JsonObject, source: SourceRecord): void {
    const { cwd, branch, repository, repositoryHost, headCommit } =
      type === "session.context_changed" ? data : objectOf(data.context);
    // After `/cd`, Copilot CLI itself lists and resumes it in the new folder.
    if (textOf(cwd) && (!this.#cwd || type === "session.context_changed")) {
      this.#cwd = textOf(cwd);
      const url = textOf(repository) && `https://${textOf(repositoryHost) ?? "github.com"}/${repository}`;
      this.#repository = recordedRepository(url, headCommit);
    }
    if (textOf(branch)) this.#branches.add(branch as string);
    if (type === "session.start") this.#start ??= data;
    if (type === "session.title_changed") this.#title = textOf(data.title);
    if (type === "session.binary_asset") this.#assets.set(data.assetId, source);
    const model = textOf(data.newModel) ?? textOf(data.selectedModel);
    if (model && model !== "auto") this.#model = model;
  }

  #bodiesFor(type: string, data: JsonObject): Bodies | undefined {
    switch (type) {
      case "user.message":
        return prompts(this.#assets);
      case "skill.invoked":
      case "system.notification":
        return ({ content }) => [injectedBody([textBlock(textOf(content) ?? "")])];
      case "system.message":
        return ({ content }) => [dataBody("copilot.system", { content })];
      case "session.error":
        return fixed([failureBody(PROVIDER, textOf(data.message) ?? "")]);
      case "session.context_cleared":
        return fixed([{ type: "compaction", summary: CLEARED, tokensBefore: 0 }]);
      case "session.compaction_complete": {
        const summary = textOf(data.summaryContent) ?? NO_SUMMARY;
        const tokensBefore = countOf(data.preCompactionTokens);
        const cost = this.#ledger.countCompaction(objectOf(data.compactionTokensUsed), this.#model);
        return fixed(data.success === false ? cost : [...cost, { type: "compaction", summary, tokensBefore }]);
      }
      case "session.usage_record":
        return fixed(this.#ledger.countRequest(data));
      case "session.shutdown":
        return fixed(this.#ledger.settle(data));
      default:
        return undefined;
    }
  }

  #addReply(list: StepList, data: JsonObject, drafts: (make: Bodies) => Draft[]): void {
    const model = textOf(data.model) ?? this.#model;
    if (list === this.#main) this.#model = model;
    const step = list.add(drafts(replies(model, this.#reasoning, this.#ledger.countReply(model, data))));
    this.#reasoning = undefined;
    for (const { id, name } of objectsOf(data.toolRequests).map(callOf)) this.#calls.set(id, { name, step });
  }

  #noteTyped(data: JsonObject): void {
    const command = textOf(objectOf(data.arguments).command);
    if (command) this.#typed.set(data.toolCallId, command);
  }

  /** A call that no reply asked for is known only from its start. */
  #noteStart(list: StepList, data: JsonObject, drafts: (make: Bodies) => Draft[]): void {
    if (this.#calls.has(data.toolCallId) || this.#typed.has(data.toolCallId)) return;
    const step = list.add(drafts(fixed([replyBody({ toolRequests: [data] }, this.#model, undefined)])));
    this.#calls.set(data.toolCallId, { name: callOf(data).name, step });
  }

  #addResult(list: StepList, data: JsonObject, drafts: (make: Bodies) => Draft[]): void {
    const call = this.#calls.get(data.toolCallId);
    const command = this.#typed.get(data.toolCallId);
    (call?.step ?? list.add([])).drafts.push(...drafts(results(call?.name ?? "unknown", command, this.#assets)));
  }
}

const ofData =
  (make: Bodies): Bodies =>
  (record) =>
    make(objectOf(record.data));
const fixed =
  (bodies: NewEntry[]): Bodies =>
  () =>
    bodies;
const prompts =
  (assets: Assets): Bodies =>
  (data) =>
    promptBodies(data, assets);
const replies =
  (model: string, reasoning: string | undefined, outputTokens: number): Bodies =>
  (data) => [replyBody({ ...data, outputTokens }, model, reasoning)];
const results =
  (name: string, typedCommand: string | undefined, assets: Assets): Bodies =>
  (data) => {
    const result = resultOf(data, typedCommand ? "bash" : name, assets);
    if (typedCommand) return [shellBody(typedCommand, contentText(result.content), result.exitCode)];
    return [resultBody(textOf(data.toolCallId) ?? "", name, result)];
  };
const unknownBodies: Bodies = (record) => [dataBody("copilot.unknown", record)];
