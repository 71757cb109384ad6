import type { ContextMessage, MessageOf, ModelRef, SystemState, Todo } from "@baton/session-format";
import type { AgentSession, LoadedContext } from "@baton/session-runtime";
import { platform, type SessionLog } from "@baton/session-store";
import { Conversation } from "./conversation.ts";
import { SessionAgentError } from "./errors.ts";
import type { AgentEvent, PromptResult } from "./events.ts";
import type { Extensions } from "./extensions/api.ts";
import { extensionTool } from "./extensions/extension-tool.ts";
import { type Env, modelName, THINKING_LEVELS } from "./models/chat-model.ts";
import { type Models, noModelError } from "./models/models.ts";
import { type QueuedMessage, Queues } from "./queues.ts";
import { Run } from "./run.ts";
import { recordChoice, Settings } from "./settings.ts";
import { systemSetup } from "./system-prompt.ts";
import { runCommand } from "./tools/shell.ts";
import type { Tool, Workspace } from "./tools/tool.ts";
import { selectTools } from "./tools/toolbox.ts";

export interface CodingSessionOptions extends Pick<Workspace, "approve" | "project" | "guarded"> {
  log: SessionLog;
  cwd: string;
  /** The environment of shell commands. */
  env: Env;
  models: Models;
  /** All tools if undefined. */
  allowedTools?: string[];
  extensions?: Extensions;
  /** For a session that has recorded none. A local server comes before `model`. */
  defaults?: { model?: ModelRef; thinkingLevel?: string };
}

/** A coding agent on one session log. It does one thing at a time: a prompt, a shell command or a compaction. */
export class CodingSession implements AgentSession<AgentEvent> {
  readonly #options: CodingSessionOptions;
  readonly #tools: Tool[];
  readonly #settings: Settings;
  readonly #conversation: Conversation;
  readonly #queues = new Queues();
  readonly #listeners = new Set<(event: AgentEvent) => void>();
  #sessionId: string;
  #work: { controller: AbortController; ended: Promise<void> } | undefined;

  private constructor(options: CodingSessionOptions) {
    this.#options = options;
    this.#tools = selectTools(options.extensions?.tools.map(extensionTool) ?? [], options.allowedTools);
    this.#settings = new Settings(systemSetup(options.cwd, platform.shell(options.env), this.#tools));
    this.#conversation = new Conversation(options.log, this.#emit);
    this.#sessionId = options.log.session.header.id;
    this.restoreThinkingLevel(undefined);
  }

  /** The session starts with no messages; the runtime hands it the log's through `replaceMessages`. */
  static async create(options: CodingSessionOptions): Promise<CodingSession> {
    const session = new CodingSession(options);
    session.#settings.model = await options.models.openDefault(options.defaults?.model);
    return session;
  }

  /** True during any work: a prompt with its tools and retries, a shell command, a compaction. */
  get isStreaming(): boolean {
    return this.#work !== undefined;
  }

  get model(): ModelRef | undefined {
    return this.#settings.model?.ref;
  }

  get thinkingLevel(): string {
    return this.#settings.thinkingLevel;
  }

  get system(): SystemState {
    return this.#settings.system;
  }

  /** The context, as the log has it. */
  get messages(): readonly ContextMessage[] {
    return this.#conversation.items;
  }

  get todos(): readonly Todo[] {
    return this.#conversation.todos;
  }

  get queued(): readonly QueuedMessage[] {
    return this.#queues.waiting;
  }

  /** About how many tokens the next request takes, and how many the model allows, if that is known. */
  get contextUse(): { tokens: number; contextWindow: number | undefined } {
    const { model, overhead } = this.#settings;
    return { tokens: this.#conversation.tokens(model?.ref, overhead), contextWindow: model?.contextWindow };
  }

  /** Resolves when the run and its retries end. Throws only if the prompt was not recorded. */
  prompt(text: string): Promise<PromptResult> {
    return this.#exclusively(async (signal) => {
      if (!this.model) throw await noModelError(this.#options.models);
      return this.#run(signal).prompt(text);
    });
  }

  /** Queues a message for the model to see once the running tools are done. */
  steer(text: string): void {
    this.#queues.add("steering", text);
  }

  /** Queues a message for when the agent would otherwise stop. */
  followUp(text: string): void {
    this.#queues.add("followUp", text);
  }

  /** Queues a message to go just before the next prompt. */
  nextTurn(text: string): void {
    this.#queues.add("nextTurn", text);
  }

  runShell(command: string, options: { excludeFromContext: boolean }): Promise<MessageOf<"bashExecution">> {
    return this.#exclusively(async (signal) => {
      this.#emit({ type: "activity", activity: "shell" });
      const onOutput = (delta: string): void => this.#emit({ type: "shell-output", delta });
      const {
        text: output,
        saveError,
        ...ending
      } = await runCommand(command, { ...this.#workspace, signal, onOutput });
      if (saveError) this.#emit({ type: "notice", level: "warning", message: `Only the end was kept: ${saveError}` });
      const message: MessageOf<"bashExecution"> = {
        role: "bashExecution",
        command,
        output,
        ...ending,
        excludeFromContext: options.excludeFromContext,
        timestamp: Date.now(),
      };
      await this.#conversation.recordOutcome({ type: "message", message });
      this.#options.log.flush();
      return message;
    });
  }

  /** Undefined if aborted. Throws if there is nothing to compact or no summary comes. */
  compact(instructions?: string): Promise<{ tokensBefore: number } | undefined> {
    return this.#exclusively(async (signal) => {
      if (!this.model) throw await noModelError(this.#options.models);
      const tokensBefore = this.contextUse.tokens;
      const outcome = await this.#run(signal).compact(instructions);
      if (outcome === "nothing") throw new SessionAgentError("nothing-to-compact", "Nothing to compact yet");
      return outcome === "done" ? { tokensBefore } : undefined;
    });
  }

  async setModel(ref: ModelRef): Promise<void> {
    const { models } = this.#options;
    // `find` throws with the reason why the model cannot be opened.
    const model = (await models.open(ref)) ?? (await models.open(await models.find(modelName(ref))));
    if (!model) throw await noModelError(models);
    recordChoice(this.#conversation, { model: model.ref });
    this.#settings.model = model;
  }

  setThinkingLevel(level: string): void {
    if (!THINKING_LEVELS.includes(level)) {
      const message = `Unknown thinking level: ${level}\nThe levels are ${THINKING_LEVELS.join(", ")}.`;
      throw new SessionAgentError("unknown-thinking-level", message);
    }
    recordChoice(this.#conversation, { thinkingLevel: level });
    this.#settings.chosenThinkingLevel = level;
  }

  setSessionId(id: string): void {
    this.#sessionId = id;
  }

  replaceMessages(context: LoadedContext): void {
    this.#conversation.replace(context);
  }

  async restoreModel(ref: ModelRef): Promise<boolean> {
    const model = await this.#options.models.open(ref);
    if (model) this.#settings.model = model;
    return model !== undefined;
  }

  restoreThinkingLevel(level: string | undefined): void {
    const wanted = [level, this.#options.defaults?.thinkingLevel];
    this.#settings.chosenThinkingLevel = wanted.find((one) => one !== undefined && THINKING_LEVELS.includes(one));
  }

  subscribe(listener: (event: AgentEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Queued messages stay, for the host to hand back to the user. */
  async abort(): Promise<void> {
    this.#work?.controller.abort();
    await this.#work?.ended;
  }

  clearQueues(): void {
    this.#queues.clear();
  }

  dispose(): Promise<void> {
    this.#listeners.clear();
    return this.abort();
  }

  readonly #emit = (event: AgentEvent): void => {
    for (const listener of this.#listeners) listener(event);
  };

  get #workspace(): Workspace {
    const { cwd, env, log, approve, project, guarded } = this.#options;
    return { cwd, env, artifactsDir: log.artifactsDir, approve, project, guarded };
  }

  #run(signal: AbortSignal): Run {
    return new Run({
      conversation: this.#conversation,
      settings: this.#settings,
      queues: this.#queues,
      tools: this.#tools,
      workspace: this.#workspace,
      sessionId: this.#sessionId,
      signal,
      emit: this.#emit,
    });
  }

  async #exclusively<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.#work) throw new SessionAgentError("busy", "The agent is busy. Wait for it, or stop it first.");
    const controller = new AbortController();
    let end = (): void => {};
    this.#work = { controller, ended: new Promise((resolve) => (end = resolve)) };
    try {
      await this.#conversation.catchUp();
      return await work(controller.signal);
    } finally {
      this.#work = undefined;
      end();
      this.#emit({ type: "activity", activity: undefined });
    }
  }
}
