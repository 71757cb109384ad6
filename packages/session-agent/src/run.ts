import { contentText, requestHistory } from "@baton/session-format";
import type { AssistantMessage, Context, Tool as ToolDeclaration } from "@earendil-works/pi-ai";
import { compact, LARGEST_WINDOW, nearLimit } from "./compaction/compact.ts";
import type { Conversation } from "./conversation.ts";
import { messageOf, SessionAgentError } from "./errors.ts";
import type { Emit, PromptResult } from "./events.ts";
import { type Answer, ask } from "./models/ask.ts";
import { type ChatModel, modelName } from "./models/chat-model.ts";
import type { Queues } from "./queues.ts";
import type { Settings } from "./settings.ts";
import type { Tool, Workspace } from "./tools/tool.ts";
import { callTool } from "./tools/toolbox.ts";

const MAX_OVERFLOWS = 3;

export interface RunParts {
  conversation: Conversation;
  settings: Settings;
  queues: Queues;
  tools: readonly Tool[];
  workspace: Workspace;
  sessionId: string;
  signal: AbortSignal;
  emit: Emit;
}

/** The work that one prompt sets off: replies, tool calls and queued messages, until the model is done. */
export class Run {
  readonly #parts: RunParts;
  #reply = "";

  /** `settings` must have a model. */
  constructor(parts: RunParts) {
    this.#parts = parts;
  }

  /** Throws if the prompt cannot be recorded. Any later failure is in the result. */
  async prompt(text: string): Promise<PromptResult> {
    this.#parts.queues.deliver("nextTurn", this.#send);
    this.#send(text);
    try {
      return await this.#turns();
    } catch (error) {
      return { status: "failed", reply: this.#reply, error: messageOf(error) };
    }
  }

  compact(instructions?: string, contextWindow = this.#window): ReturnType<typeof compact> {
    const { conversation, settings, sessionId, signal, emit } = this.#parts;
    const request = { model: this.#model, system: settings.setup, tokensBefore: this.#tokens, contextWindow };
    return compact(conversation, { ...request, instructions, sessionId, signal, emit });
  }

  async #turns(): Promise<PromptResult> {
    const { conversation, queues, signal, emit } = this.#parts;
    for (;;) {
      const answer = await this.#answer();
      if (!answer) return { status: "aborted", reply: this.#reply };
      const { message, error } = answer;
      this.#reply = contentText(message.content);
      await conversation.recordOutcome({ type: "message", message });
      const complete = message.stopReason !== "error" && message.stopReason !== "aborted";
      const usedTools = complete && (await this.#runTools(message));
      conversation.log.flush();

      if (error) return { status: "failed", reply: this.#reply, error };
      if (signal.aborted || !complete) return { status: "aborted", reply: this.#reply };
      if (message.stopReason === "length") {
        emit({ type: "notice", level: "warning", message: "The reply reached the model's length limit and is cut." });
      }
      const goesOn = queues.deliver("steering", this.#send) || usedTools || queues.deliver("followUp", this.#send, 1);
      if (!goesOn) return { status: "done", reply: this.#reply };
    }
  }

  /** The next reply, making room first if need be. Undefined if that was aborted. */
  async #answer(): Promise<Answer | undefined> {
    const { conversation, settings, sessionId, signal, emit } = this.#parts;
    if (conversation.omittedEntries > 0 || nearLimit(this.#tokens, this.#window)) {
      if ((await this.#makeRoom()) === "aborted") return undefined;
    }
    for (let overflows = 0; ; overflows++) {
      const model = this.#model;
      const context: Context = {
        systemPrompt: settings.system.systemPrompt,
        tools: settings.system.tools as ToolDeclaration[],
        messages: requestHistory(conversation.messages, model.ref) as Context["messages"],
      };
      const { thinkingLevel } = settings;
      const answer = await ask(model, context, { thinkingLevel, sessionId, signal, emit, activity: "model" });
      if (!answer.overflow) return answer;

      // The model takes less than was just sent, whatever its window was said to be.
      const outcome = overflows < MAX_OVERFLOWS && (await this.#compactAloud(Math.min(this.#window, this.#tokens)));
      if (outcome === "aborted") return undefined;
      if (outcome === "done") continue;
      const wayOut = `It does not fit ${modelName(model.ref)} even after compaction. Send less, or choose a larger model.`;
      return { ...answer, error: `${answer.message.errorMessage}\n${wayOut}` };
    }
  }

  /** Near the limit is not past it, so a summary that fails need not stop the run. */
  async #makeRoom(): Promise<string> {
    try {
      return await this.#compactAloud(this.#window);
    } catch (error) {
      const mayFit = this.#tokens < this.#window && this.#parts.conversation.omittedEntries === 0;
      if (!mayFit || !(error instanceof SessionAgentError)) throw error;
      this.#parts.emit({ type: "notice", level: "warning", message: error.message });
      return "nothing";
    }
  }

  async #compactAloud(contextWindow: number): ReturnType<typeof compact> {
    const before = this.#tokens;
    const outcome = await this.compact(undefined, contextWindow);
    const message = `The context was full, and was compacted from about ${before} to ${this.#tokens} tokens.`;
    if (outcome === "done") this.#parts.emit({ type: "notice", level: "info", message });
    return outcome;
  }

  /** Runs the reply's calls in order, and says whether it had any. After an abort the rest are answered unrun. */
  async #runTools(reply: AssistantMessage): Promise<boolean> {
    const { conversation, tools, workspace, signal, emit } = this.#parts;
    const calls = reply.content.filter((block) => block.type === "toolCall");
    for (const call of calls) {
      emit({ type: "activity", activity: "tool" });
      emit({ type: "tool-start", call });
      const onOutput = (delta: string): void => emit({ type: "tool-output", callId: call.id, delta });
      const message = await callTool(tools, call, reply, { ...workspace, callId: call.id, signal, onOutput });
      await conversation.recordOutcome({ type: "message", message });
    }
    return calls.length > 0;
  }

  readonly #send = (text: string): void => {
    const { conversation, settings } = this.#parts;
    settings.record(conversation);
    conversation.record({
      type: "message",
      message: { role: "user", content: [{ type: "text", text }], timestamp: Date.now() },
    });
  };

  /** Read afresh each time, since the user may change it during a run. */
  get #model(): ChatModel {
    return this.#parts.settings.model as ChatModel;
  }

  get #window(): number {
    return this.#model.contextWindow ?? LARGEST_WINDOW;
  }

  get #tokens(): number {
    return this.#parts.conversation.tokens(this.#model.ref, this.#parts.settings.overhead);
  }
}
