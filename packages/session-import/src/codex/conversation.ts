import { type ContentBlock, contentText, type MessageOf, type Usage } from "@baton/session-format";
import { dataDraft, messageDraft, messageOf, textBlock, usageOf } from "../drafts.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { Conversation, Draft, Step } from "../transcript.ts";
import { compactionDrafts } from "./compaction.ts";
import { callOf, contentOf, nestedObject, thinkingOf } from "./items.ts";
import { resultOf } from "./outputs.ts";
import { type RolloutItem, withoutMirroredReplies, wordsOf } from "./rollout-item.ts";
import { inputDrafts } from "./user-input.ts";

const THINKING_LEVELS = new Set(["minimal", "low", "medium", "high", "xhigh"]);
const BESIDE_INPUT = new Set(["input", "input-echo", "settings", "tokens", "spawn", "unknown"]);

interface Reply {
  message: MessageOf<"assistant">;
  step: Step;
  counted: boolean;
  /** Whether more items may join it. */
  open: boolean;
}

/** Codex has no links: the file's order is the conversation, and only a rollback leaves a branch. */
export class ConversationBuilder {
  readonly spawned = new Map<string, string | undefined>();
  readonly #steps: Step[] = [];
  readonly #calls = new Map<string, { name: string; step: Step }>();
  readonly #prompts: string[] = [];
  readonly #promptSteps: Step[] = [];
  readonly #provider: string;
  #leaf: Step | undefined;
  #input: RolloutItem[] = [];
  #reply: Reply | undefined;
  #model = "";
  #thinkingLevel: string | undefined;
  #total: string | undefined;
  #contextTokens = 0;
  /** Older versions write a reply's token count before the reply. */
  #earlyUsage: { usage: Usage; time: string } | undefined;
  #hasEchoes = false;

  constructor(provider: string) {
    this.#provider = provider;
  }

  build(items: RolloutItem[]): Conversation {
    this.#hasEchoes = items.some((item) => item.kind === "input-echo");
    for (const item of withoutMirroredReplies(items)) {
      if (!BESIDE_INPUT.has(item.kind)) this.#flushInput();
      this.#read(item);
    }
    this.#flushInput();
    this.#flushUsage();
    return { steps: this.#steps, leaf: this.#leaf };
  }

  #read(item: RolloutItem): void {
    const { kind, payload, time } = item;
    if (kind === "input" || kind === "input-echo") this.#input.push(item);
    else if (kind === "text") this.#say(contentOf(payload.content), time);
    else if (kind === "text-echo") this.#say([textBlock(wordsOf(item))], time);
    else if (kind === "thinking") this.#say([thinkingOf(payload)], time);
    else if (kind === "thinking-echo") this.#say([{ type: "thinking", thinking: wordsOf(item) }], time);
    else if (kind === "call" || kind === "hosted-call") this.#readCall(item);
    else if (kind === "output") this.#readOutput(item);
    else if (kind === "tokens") this.#readTokens(item);
    else if (kind === "settings") this.#readSettings(item);
    else if (kind === "rollback") this.#rollBack(countOf(payload.num_turns));
    else if (kind === "spawn") this.#noteSpawn(payload.new_thread_id ?? payload.agent_thread_id, payload.call_id);
    else if (kind === "compacted") {
      this.#flushUsage();
      this.#reply = undefined;
      this.#add(compactionDrafts(item, this.#prompts, this.#contextTokens));
    } else this.#add([dataDraft(`codex.${kind}`, payload, time)]);
  }

  #add(drafts: Draft[]): Step {
    this.#leaf = { parent: this.#leaf, drafts };
    this.#steps.push(this.#leaf);
    return this.#leaf;
  }

  #flushInput(): void {
    if (this.#input.length === 0) return;
    const midTurn = this.#hasEchoes && this.#reply?.message.stopReason === "toolUse";
    for (const draft of inputDrafts(this.#input, midTurn)) {
      const step = this.#add([draft]);
      const message = messageOf(draft);
      if (this.#reply) this.#reply.open = false;
      if (message?.role !== "user") continue;
      this.#reply = undefined;
      this.#prompts.push(contentText(message.content));
      this.#promptSteps.push(step);
    }
    this.#input = [];
  }

  #say(blocks: ContentBlock[], time: string): Reply {
    if (!this.#reply?.open) {
      const usage = this.#earlyUsage?.usage;
      const message: Reply["message"] = {
        role: "assistant",
        content: [],
        api: "openai-responses",
        provider: this.#provider,
        model: this.#model,
        usage: usage ?? usageOf(),
        stopReason: "stop",
      };
      this.#reply = { message, step: this.#add([messageDraft(message, time)]), counted: Boolean(usage), open: true };
      this.#earlyUsage = undefined;
    }
    for (const block of blocks) this.#reply.message.content.push(block);
    return this.#reply;
  }

  #readCall({ kind, payload, time }: RolloutItem): void {
    const call = callOf(payload, `call_${this.#steps.length}_${this.#calls.size}`);
    const { message, step } = this.#say([call], time);
    message.stopReason = "toolUse";
    this.#calls.set(call.id, { name: call.name, step });
    if (kind !== "hosted-call") return;
    // The provider ran this tool itself, so no output follows.
    const data = textOf(payload.result);
    const output = data ? { data, mimeType: "image/png" } : "Codex does not record this tool's results.";
    this.#readOutput({ kind: "output", payload: { call_id: call.id, output }, time });
  }

  #readOutput({ payload, time }: RolloutItem): void {
    const call = this.#calls.get(textOf(payload.call_id) ?? textOf(payload.id) ?? "");
    const result = resultOf(payload, call?.name ?? "unknown");
    (call?.step ?? this.#add([])).drafts.push(messageDraft(result, time));
    if (this.#reply) this.#reply.open = false;
    if (call?.name === "spawn_agent")
      this.#noteSpawn(nestedObject(contentText(result.content))?.agent_id, result.toolCallId);
  }

  #noteSpawn(agentId: unknown, callId: unknown): void {
    if (typeof agentId === "string" && !this.spawned.get(agentId)) this.spawned.set(agentId, textOf(callId));
  }

  #readTokens({ payload, time }: RolloutItem): void {
    const info = objectOf(payload.info);
    // A count is repeated whenever the rate limits change.
    const { input_tokens, output_tokens, total_tokens } = objectOf(info.total_token_usage ?? info.last_token_usage);
    const total = [input_tokens, output_tokens, total_tokens].map(countOf).join();
    if (!info.last_token_usage || total === this.#total) return;
    this.#total = total;
    const last = objectOf(info.last_token_usage);
    const cacheRead = countOf(last.cached_input_tokens);
    const cacheWrite = countOf(last.cache_write_input_tokens);
    const input = Math.max(countOf(last.input_tokens) - cacheRead - cacheWrite, 0);
    const usage = usageOf({ input, output: countOf(last.output_tokens), cacheRead, cacheWrite });
    if (!usage.totalTokens) return;
    this.#contextTokens = usage.totalTokens;
    const reply = this.#reply;
    if (reply && !reply.counted) {
      reply.message.usage = usage;
      reply.counted = true;
    } else {
      this.#flushUsage();
      this.#earlyUsage = { usage, time };
    }
    if (reply) reply.open = false;
  }

  /** Tokens that no reply accounts for, such as those of a compaction. */
  #flushUsage(): void {
    if (!this.#earlyUsage) return;
    const { usage, time } = this.#earlyUsage;
    const body = { type: "usage" as const, kind: "request", provider: this.#provider, model: this.#model, usage };
    this.#add([{ body, timestamp: time }]);
    this.#earlyUsage = undefined;
  }

  #readSettings({ payload, time }: RolloutItem): void {
    this.#model = textOf(payload.model) ?? this.#model;
    const effort = textOf(payload.effort);
    const thinkingLevel = effort === "none" ? "off" : effort && THINKING_LEVELS.has(effort) ? effort : undefined;
    if (!thinkingLevel || thinkingLevel === this.#thinkingLevel) return;
    this.#thinkingLevel = thinkingLevel;
    this.#add([{ body: { type: "thinking_level_change", thinkingLevel }, timestamp: time }]);
  }

  #rollBack(turns: number): void {
    const kept = Math.max(this.#prompts.length - turns, 0);
    const [firstUndone] = this.#promptSteps.splice(kept);
    if (!firstUndone) return;
    this.#flushUsage();
    this.#prompts.splice(kept);
    this.#leaf = firstUndone.parent;
    this.#reply = undefined;
    this.#thinkingLevel = undefined;
  }
}
