import type { ModelRef, SessionSettings } from "@baton/session-format";
import type { CopySource, SessionLog } from "@baton/session-store";
import type { AgentEventOf, AgentSession, BuiltSession } from "./agent-session.ts";
import { type Diagnostic, Diagnostics } from "./diagnostics.ts";
import { findEntryPoint } from "./entry-point.ts";
import { messageOf, SessionRuntimeError } from "./errors.ts";
import { type EntryPosition, type SessionEvent, SessionEvents, type StartReason, type Veto } from "./events.ts";
import type { ForkOptions, ImportRequest, RuntimeOptions, TransitionResult } from "./options.ts";
import {
  entryForkPlan,
  forkHerePlan,
  importPlan,
  newPlan,
  type Plan,
  type Staged,
  switchPlan,
  wholeForkPlan,
} from "./plans.ts";
import { planRestoration, restoreAgent } from "./restore.ts";

/** The one stable object of an agent host. The session inside it is replaced, always by the same routine. */
export class SessionRuntime<Agent extends AgentSession, Services = undefined> {
  readonly events: SessionEvents;
  readonly #options: RuntimeOptions<Agent, Services>;
  readonly #listeners = new Set<(event: AgentEventOf<Agent>) => void>();
  readonly #diagnostics: Diagnostics;
  #log: SessionLog;
  #cwd: string;
  /** Undefined from a session's disposal until the next is applied, so that a disposed one is never handed out. */
  #built: BuiltSession<Agent, Services> | undefined;
  #modelFallbackMessage: string | undefined;
  #disconnect: (() => void) | undefined;
  #rebind: ((session: Agent) => void | Promise<void>) | undefined;
  #beforeInvalidate: (() => void) | undefined;
  #running: Promise<unknown> | undefined;
  #closing: Promise<void> | undefined;

  private constructor(options: RuntimeOptions<Agent, Services>) {
    this.#options = options;
    this.events = options.events ?? new SessionEvents();
    this.#diagnostics = new Diagnostics(options.onDiagnostic);
    this.#log = options.log;
    this.#cwd = options.cwd;
  }

  static async start<Agent extends AgentSession, Services>(
    options: RuntimeOptions<Agent, Services>,
  ): Promise<SessionRuntime<Agent, Services>> {
    const { log, cwd, factory, overrides } = options;
    const runtime = new SessionRuntime(options);
    try {
      runtime.#apply(await factory({ log, cwd, reason: "startup" }), log, cwd);
    } catch (error) {
      log.close();
      throw error;
    }
    await runtime.#begin("startup", undefined);
    await runtime.#restore(undefined, undefined, overrides);
    return runtime;
  }

  /** Throws while there is none: between the invalidate and rebind callbacks, and once closed. */
  get session(): Agent {
    return this.#current().session;
  }

  get services(): Services {
    return this.#current().services;
  }

  get log(): SessionLog {
    return this.#log;
  }

  get cwd(): string {
    return this.#cwd;
  }

  /** Those of the current session, from the transition that brought it onward. */
  get diagnostics(): readonly Diagnostic[] {
    return this.#diagnostics.all;
  }

  get modelFallbackMessage(): string | undefined {
    return this.#modelFallbackMessage;
  }

  get isTransitioning(): boolean {
    return this.#running !== undefined;
  }

  /** Hears the events of whichever session is current. */
  subscribe(listener: (event: AgentEventOf<Agent>) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Called with each new session, before `session_start`. */
  setRebindSession(callback: ((session: Agent) => void | Promise<void>) | undefined): void {
    this.#rebind = callback;
  }

  /** Called just before a session is disposed: the host's last moment to let go of it. */
  setBeforeSessionInvalidate(callback: (() => void) | undefined): void {
    this.#beforeInvalidate = callback;
  }

  newSession(): Promise<TransitionResult> {
    return this.#exclusively(() => this.#transition(newPlan()));
  }

  /** The session runs in its own folder, unless `cwd` is given or that folder is gone. */
  switchSession(path: string, options: { cwd?: string } = {}): Promise<TransitionResult> {
    return this.#exclusively(() => this.#transition(switchPlan(path, options.cwd)));
  }

  /** With no options, copies the whole session. Refused while the agent is streaming. */
  fork({ entryId, position = "before", source }: ForkOptions = {}): Promise<TransitionResult> {
    return this.#exclusively(() => {
      if (source !== undefined) return this.#transition(forkHerePlan(source));
      this.#assertIdle("fork");
      return this.#transition(entryId === undefined ? wholeForkPlan() : entryForkPlan(entryId, position));
    });
  }

  /** Copies a session file, or a session read from anywhere else, into the store and switches to it. */
  importFromJsonl(source: string | CopySource, options: ImportRequest = {}): Promise<TransitionResult> {
    return this.#exclusively(() => this.#transition(importPlan(source, options)));
  }

  /** Moves to another entry of the same session. Refused while the agent is streaming. */
  navigateTree(entryId: string, options: { position?: EntryPosition } = {}): Promise<{ editorText?: string }> {
    return this.#exclusively(async () => {
      this.#assertIdle("move in the tree");
      const point = await findEntryPoint(this.#log, entryId, options.position ?? "at");
      if (!point) throw new SessionRuntimeError("invalid-entry", `The session has no entry ${entryId} to move to`);
      const oldLeafId = this.#log.session.leafId;
      this.#log.moveTo(point.leafId);
      await this.#diagnostics.attempt("Saving the move", () => this.#log.flush());
      await this.#restore(this.session.model);
      await this.#emit({ type: "session_tree", oldLeafId, newLeafId: point.leafId });
      return { editorText: point.editorText };
    });
  }

  /** Lets a running transition end, records any aborted turn, emits `session_shutdown` and closes the log. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      await this.#running?.catch(() => {});
      if (!this.#built) return;
      await this.#diagnostics.attempt("Stopping the agent", () => this.#quiesce());
      await this.#tearDown("quit", undefined);
      this.#log.close();
    })();
    return this.#closing;
  }

  async #exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#running) throw new SessionRuntimeError("busy", "Another session change is still running");
    if (this.#closing || !this.#built) throw new SessionRuntimeError("closed", "The session is closed");
    // Deferred, so that the mark is set before any handler can ask for a second transition.
    const running = Promise.resolve().then(work);
    this.#running = running;
    try {
      return await running;
    } finally {
      this.#running = undefined;
    }
  }

  async #transition(plan: Plan): Promise<TransitionResult> {
    const { reason, targetSessionFile, forkPoint } = plan;
    const earlierDiagnostics = this.#diagnostics.all.length;
    const veto =
      (forkPoint && (await this.#emit({ type: "session_before_fork", ...forkPoint }))) ??
      (await this.#emit({ type: "session_before_switch", reason, targetSessionFile }));
    if (veto) return { cancelled: true, message: veto.message };

    const next = await this.#stage(plan);
    const previous = { log: this.#log, model: this.session.model };
    await this.#tearDown(reason, next.log.file);
    let built: BuiltSession<Agent, Services>;
    try {
      built = await this.#options.factory({ log: next.log, cwd: next.cwd, reason });
    } catch (cause) {
      throw await this.#rollBack(next, previous.model, cause);
    }

    // The commit point. Nothing after it throws.
    this.#diagnostics.dropFirst(earlierDiagnostics);
    this.#apply(built, next.log, next.cwd);
    for (const message of next.warnings) this.#diagnostics.report({ level: "warning", message });
    if (previous.log !== next.log)
      await this.#diagnostics.attempt("Closing the last session", () => previous.log.close());
    const previousSessionFile = previous.log.file;
    await this.#begin(reason, previousSessionFile);
    await this.#restore(previous.model, { type: "session_switch", reason, previousSessionFile });
    if (forkPoint) await this.#emit({ type: "session_branch", entryId: forkPoint.entryId, previousSessionFile });
    return { cancelled: false, created: next.created, editorText: next.editorText };
  }

  /** Validates, stops the agent, and opens the next log. A failure here leaves the old session working. */
  async #stage(plan: Plan): Promise<Staged> {
    try {
      const open = await plan.validate({ store: this.#options.store, log: this.#log, cwd: this.#cwd });
      await this.#quiesce();
      return await open();
    } catch (error) {
      this.#connect();
      throw error;
    } finally {
      plan.release?.();
    }
  }

  async #quiesce(): Promise<void> {
    this.#disconnect?.();
    this.#disconnect = undefined;
    await this.session.abort();
    this.session.clearQueues();
    this.#log.flush();
  }

  async #tearDown(reason: Plan["reason"] | "quit", targetSessionFile: string | undefined): Promise<void> {
    await this.#emit({ type: "session_shutdown", reason, targetSessionFile });
    const { session } = this;
    // Neither is awaited before the other starts: nothing may run between letting go and disposal.
    void this.#diagnostics.attempt("The invalidate callback", () => this.#beforeInvalidate?.());
    this.#built = undefined;
    await this.#diagnostics.attempt("Disposing of the session", () => session.dispose());
  }

  async #rollBack(staged: Staged, model: ModelRef | undefined, cause: unknown): Promise<SessionRuntimeError> {
    const log = this.#log;
    await this.#diagnostics.attempt("Removing the unfinished session", () => {
      if (staged.log !== log) staged.log.close();
      if (staged.created && staged.log.file) this.#options.store.remove(staged.log.file);
    });
    const failure = `Could not start the session: ${messageOf(cause)}`;
    try {
      this.#apply(await this.#options.factory({ log, cwd: this.#cwd, reason: "resume" }), log, this.#cwd);
    } catch {
      await this.#diagnostics.attempt("Closing the session", () => log.close());
      const wayBack = log.persisted ? `resume ${log.file} to go on` : "it had no file";
      return new SessionRuntimeError("closed", `${failure}\nThe last one could not be rebuilt; ${wayBack}`, { cause });
    }
    await this.#begin("resume", undefined);
    await this.#restore(model);
    return new SessionRuntimeError("factory-failed", failure, { cause });
  }

  #apply(built: BuiltSession<Agent, Services>, log: SessionLog, cwd: string): void {
    this.#built = built;
    this.#log = log;
    this.#cwd = cwd;
    this.#modelFallbackMessage = undefined;
    for (const diagnostic of built.diagnostics ?? []) this.#diagnostics.report(diagnostic);
    void this.#diagnostics.attempt("Setting the session id", () => built.session.setSessionId(log.session.header.id));
    if (log.file) this.#options.store.writeBreadcrumb({ cwd, sessionFile: log.file });
  }

  async #begin(reason: StartReason, previousSessionFile: string | undefined): Promise<void> {
    await this.#diagnostics.attempt("The rebind callback", () => this.#rebind?.(this.session));
    await this.#emit({ type: "session_start", reason, previousSessionFile });
  }

  async #restore(model: ModelRef | undefined, event?: SessionEvent, wanted?: Partial<SessionSettings>): Promise<void> {
    const stored = await this.#diagnostics.attempt("Building the context", () => planRestoration(this.#log.session));
    if (event) await this.#emit(event);
    await this.#diagnostics.attempt("Restoring the conversation", async () => {
      if (!stored) return;
      const settings = {
        model: wanted?.model ?? stored.model,
        thinkingLevel: wanted?.thinkingLevel ?? stored.thinkingLevel,
      };
      this.#modelFallbackMessage = await restoreAgent(this.session, { ...stored, ...settings }, model);
    });
    await this.#diagnostics.attempt("Connecting to the agent", () => this.#connect());
  }

  #connect(): void {
    this.#disconnect ??= this.session.subscribe((event) => {
      for (const listener of this.#listeners) listener(event as AgentEventOf<Agent>);
    });
  }

  #emit(event: SessionEvent): Promise<Veto | undefined> {
    const context = { cwd: this.#cwd, sessionId: this.#log.session.header.id, sessionFile: this.#log.file };
    return this.events.emit(event, context, (diagnostic) => this.#diagnostics.report(diagnostic));
  }

  #assertIdle(action: string): void {
    if (!this.session.isStreaming) return;
    throw new SessionRuntimeError("streaming", `Cannot ${action} while the agent is streaming`);
  }

  #current(): BuiltSession<Agent, Services> {
    if (this.#built) return this.#built;
    if (this.#running) throw new SessionRuntimeError("no-session", "The session is being replaced");
    throw new SessionRuntimeError("closed", "The session is closed");
  }
}
