import type { JsonObject, ModelRef, NewEntry, Usage } from "@baton/session-format";
import { appended } from "../appended.ts";
import { dataBody } from "../bodies.ts";
import { draftOf, draftsFrom } from "../drafts.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import { StepList } from "../step-list.ts";
import type { Conversation, Place, Position, Step } from "../transcript.ts";
import { compactionBodies, latestPrompts } from "./compaction.ts";
import { callOf, nestedObject } from "./items.ts";
import { type CallFacts, callFacts, hostedResultOf, resultOf } from "./outputs.ts";
import { ReplyDraft } from "./reply.ts";
import { payloadOf, type RolloutItem } from "./rollout-item.ts";
import { lastUsage, runningTotal } from "./token-counts.ts";
import { inputDrafts } from "./user-input.ts";

const THINKING_LEVELS = new Set(["minimal", "low", "medium", "high", "xhigh"]);
const BESIDE_INPUT = new Set(["input", "input-echo", "settings", "tokens", "response", "spawn", "unknown"]);
const TIERS = ["fast", "priority", "flex"];
const SAID = new Set(["text", "text-echo", "thinking", "thinking-echo"]);

/** All that earlier records pass on to a reply. */
export interface BuilderState {
  model: ModelRef;
  thinkingLevel?: string;
  /** The service tier, unless it is the usual one. */
  tier?: string;
  total?: string;
  contextTokens: number;
  hasEchoes?: boolean;
  /** Older versions write a reply's token count before the reply. */
  earlyUsage?: { usage: Usage; place: Place };
}

/** Codex has no links: the file's order is the conversation, and only a rollback or a revert leaves a branch. */
export class ConversationBuilder {
  readonly spawned = new Map<string, string | undefined>();
  readonly state: BuilderState;
  /** The latest reply from which a read can start. */
  mark: { position: Position; state: BuilderState; step: Step } | undefined;
  /** Whether an item refers to more than the items before it. */
  needsEarlier = false;
  readonly #list = new StepList();
  readonly #calls = new Map<string | undefined, { facts: CallFacts; step: Step }>();
  #prompts: Step[] = [];
  #input: RolloutItem[] = [];
  #reply: { draft: ReplyDraft; step: Step } | undefined;
  /** An echo that stands in for a reply gives way if the reply is written after all. */
  #turnHasEcho = false;
  /** A request that no count has mirrored yet, or "counted" once an entry has its tokens. */
  #request: RolloutItem | "counted" | undefined;

  constructor(state: BuilderState = { model: { provider: "openai", modelId: "" }, contextTokens: 0 }) {
    this.state = { ...state };
  }

  take(item: RolloutItem): void {
    const { kind, payload, source, record } = item;
    if (!BESIDE_INPUT.has(kind)) this.#flushInput();
    this.state.hasEchoes ||= kind === "input-echo";
    if (kind === "input" || kind === "input-echo") this.#input.push(item);
    else if (SAID.has(kind)) this.#say(item);
    else if (kind === "call" || kind === "hosted-call") this.#readCall(item);
    else if (kind === "output") this.#readOutput(item);
    else if (kind === "tokens") this.#readTokens(item);
    else if (kind === "response") this.#noteResponse(item);
    else if (kind === "settings") this.#readSettings(item);
    else if (kind === "rollback") this.#rollBack(countOf(payload.num_turns));
    else if (kind === "spawn") this.#readSpawn(payload);
    else if (kind === "compacted") this.#readCompaction(item);
    else if (kind === "meta") this.#readMeta(item);
    else this.#list.add(draftsFrom(source, record, kind === "error" ? errorBodies : unknownBodies));
  }

  /** Gives a function that comes back to this point, and leaves what was added meanwhile as a branch. */
  startBranch(): () => void {
    this.#flush();
    const [leaf, prompts, state] = [this.#list.leaf, [...this.#prompts], { ...this.state }];
    return () => {
      this.#flush();
      [this.#list.leaf, this.#prompts] = [leaf, prompts];
      Object.assign(this.state, { thinkingLevel: undefined, tier: undefined }, state);
    };
  }

  finish(): Conversation {
    this.#flush();
    return { steps: this.#list.steps, leaf: this.#list.leaf };
  }

  #flush(): void {
    this.#flushInput();
    this.#flushUsage();
    this.#reply = undefined;
  }

  #flushInput(): void {
    if (this.#input.length === 0) return;
    const midTurn = this.state.hasEchoes === true && Boolean(this.#reply?.draft.calls.length);
    for (const draft of inputDrafts(this.#input, midTurn)) {
      const step = this.#list.add([draft]);
      if (this.#reply) this.#reply.draft.isOpen = false;
      if (draft.role !== "user") continue;
      this.#reply = undefined;
      this.#turnHasEcho = false;
      this.#prompts.push(step);
    }
    this.#input = [];
  }

  #say(item: RolloutItem): { draft: ReplyDraft; step: Step } {
    this.#turnHasEcho ||= item.kind.endsWith("-echo");
    if (!this.#reply?.draft.isOpen) {
      const draft = new ReplyDraft(item, this.state.model);
      this.#reply = { draft, step: this.#list.add([draft]) };
      const mark = { position: item.source.position, state: { ...this.state }, step: this.#reply.step };
      if (!item.isInherited && !item.isFromBase && !this.#turnHasEcho && item.kind !== "hosted-call") this.mark = mark;
      draft.usage = this.state.earlyUsage?.usage;
      this.state.earlyUsage = undefined;
    }
    this.#reply.draft.add(item.source);
    return this.#reply;
  }

  #readCall(item: RolloutItem): void {
    const { id, name, arguments: args } = callOf(item.payload, item.source.key);
    const { draft, step } = this.#say(item);
    draft.calls = appended(draft.calls, [id]);
    this.#calls.set(id, { facts: callFacts(name, args), step });
    if (item.kind !== "hosted-call") return;
    step.drafts.push(...draftsFrom(item.source, item.record, hostedBodies(id, name, item.found)));
    draft.isOpen = false;
  }

  #readOutput({ payload, source, record }: RolloutItem): void {
    const id = textOf(payload.call_id) ?? textOf(payload.id);
    const call = this.#calls.get(id);
    this.needsEarlier ||= !call;
    const step = call?.step ?? this.#list.add([]);
    step.drafts = appended(step.drafts, draftsFrom(source, record, resultBodies(call?.facts)));
    if (this.#reply) this.#reply.draft.isOpen = false;
    if (call?.facts.name !== "spawn_agent") return;
    this.#readSpawn({ call_id: id, new_thread_id: nestedObject(textOf(payload.output) ?? "")?.agent_id });
  }

  #readSpawn({ new_thread_id, agent_thread_id, kind = "started", call_id, event_id, id }: JsonObject): void {
    // Other activity can name any thread, a subagent's parent too.
    const agentId = kind === "started" && textOf(new_thread_id ?? agent_thread_id);
    if (agentId && !this.spawned.get(agentId)) this.spawned.set(agentId, textOf(call_id ?? event_id ?? id));
  }

  #noteResponse(item: RolloutItem): void {
    const draft = this.#reply?.draft;
    if (draft && !draft.usage) draft.responseId = textOf(item.payload.response_id);
    this.#request = item;
  }

  #readTokens(item: RolloutItem): void {
    const total = runningTotal(item.payload);
    if (!total || total === this.state.total) return;
    this.state.total = total;
    if (this.#request !== "counted") this.#count(item);
    this.#request = undefined;
  }

  #count({ payload, source: { key, time }, isInherited }: RolloutItem): void {
    const usage = { ...lastUsage(payload), tier: this.state.tier };
    if (!usage.totalTokens) return;
    this.state.contextTokens = usage.totalTokens;
    const draft = this.#reply?.draft;
    if (draft) draft.isOpen = false;
    if (isInherited) return;
    if (draft && !draft.usage) draft.usage = usage;
    else {
      this.#flushUsage();
      this.state.earlyUsage = { usage, place: { key, time, size: 0 } };
    }
  }

  /** Tokens that no reply accounts for, such as those of a compaction. */
  #flushUsage(): void {
    const { earlyUsage, model } = this.state;
    if (!earlyUsage) return;
    const { usage, place } = earlyUsage;
    this.#list.add([
      draftOf(place, { type: "usage", kind: "request", provider: model.provider, model: model.modelId, usage }),
    ]);
    this.state.earlyUsage = undefined;
  }

  #readMeta({ payload: { model_provider, base_instructions, instructions }, source }: RolloutItem): void {
    this.state.model = { ...this.state.model, provider: textOf(model_provider) ?? "openai" };
    const text = textOf(objectOf(base_instructions).text) ?? textOf(base_instructions ?? instructions);
    const place = { key: "meta", time: source.time, size: source.size };
    if (text) this.#list.add([draftOf(place, dataBody("codex.meta", { instructions: text }))]);
  }

  #readSettings({ payload: outer, source }: RolloutItem): void {
    const payload = objectOf(outer.thread_settings ?? outer);
    if ("thread_settings" in outer || "service_tier" in payload)
      this.state.tier = TIERS.find((tier) => tier === payload.service_tier);
    const modelId = textOf(payload.model);
    if (modelId && modelId !== this.state.model.modelId) this.state.model = { ...this.state.model, modelId };
    const effort = textOf(payload.effort ?? objectOf(payload.reasoning).effort);
    const thinkingLevel = effort === "none" ? "off" : effort && THINKING_LEVELS.has(effort) ? effort : undefined;
    if (!thinkingLevel || thinkingLevel === this.state.thinkingLevel) return;
    this.state.thinkingLevel = thinkingLevel;
    this.#list.add([draftOf(source, { type: "thinking_level_change", thinkingLevel })]);
  }

  #readCompaction({ payload, source, record }: RolloutItem): void {
    if (typeof this.#request === "object") {
      this.#count(this.#request);
      this.#request = "counted";
    }
    this.#flush();
    const isWhole = Array.isArray(payload.replacement_history);
    this.needsEarlier ||= !isWhole;
    const prompts = isWhole ? [] : latestPrompts(this.#prompts);
    this.#list.add(draftsFrom(source, record, compactionBodies(prompts, this.state.contextTokens)));
  }

  #rollBack(turns: number): void {
    this.needsEarlier ||= turns > this.#prompts.length;
    const [firstUndone] = this.#prompts.splice(Math.max(this.#prompts.length - turns, 0));
    if (!firstUndone) return;
    this.#flush();
    this.#list.leaf = firstUndone.parent;
    this.state.thinkingLevel = undefined;
    this.mark = undefined;
  }
}

type Bodies = (record: JsonObject) => NewEntry[];

const errorBodies: Bodies = (record) => [dataBody("codex.error", payloadOf(record))];
const unknownBodies: Bodies = (record) => [dataBody("codex.unknown", record)];
const resultBodies =
  (call: CallFacts | undefined): Bodies =>
  (record) => [resultOf(payloadOf(record), call)];
const hostedBodies =
  (id: string, name: string, found: unknown): Bodies =>
  (record) => [hostedResultOf(payloadOf(record), id, name, found)];
