import type { CodingSession } from "@baton/session-agent";
import type { App } from "../app.ts";
import { handleInput, parseInput } from "../input.ts";
import type { TerminalUi } from "./terminal-ui.ts";

/**
 * Takes what the user sends, in order. A command finishes before the next input begins. The agent's work does not
 * hold anything up: commands run beside it, and prompts join its queues.
 */
export class InputLoop {
  readonly #app: App;
  readonly #ui: TerminalUi;
  readonly #onEnd: (failure?: unknown) => void;
  #steps: Promise<void> = Promise.resolve();
  /** The session whose work is running, and whether the user has stopped that work. */
  #work: { session: CodingSession; stopped: boolean; ended: Promise<void> } | undefined;

  constructor(app: App, ui: TerminalUi, onEnd: (failure?: unknown) => void) {
    this.#app = app;
    this.#ui = ui;
    this.#onEnd = onEnd;
  }

  /** Resolves once the running command and the agent's work have ended. */
  get settled(): Promise<unknown> {
    return Promise.all([this.#steps, this.#work?.ended]);
  }

  /** `queue` is where a prompt goes if the agent is at work. */
  send(text: string, queue: "steer" | "followUp" = "steer"): void {
    this.#enqueue(() => this.#handle(text, queue));
  }

  /** False if the agent is idle. */
  stopAgent(): boolean {
    if (!this.#work?.session.isStreaming) return false;
    this.#work.stopped = true;
    void this.#work.session.abort();
    return true;
  }

  /** Moves queued prompts back into the editor. */
  takeBackQueued(): void {
    if (this.#work) this.#ui.setEditorText(takeQueued(this.#work.session));
    this.#ui.refresh();
  }

  #enqueue(step: () => void | Promise<void>): void {
    this.#steps = this.#steps
      .then(async () => {
        if (this.#app.quitting) return;
        await step();
        if (this.#app.quitting) this.#onEnd();
        else this.#ui.refresh();
      })
      .catch(this.#onEnd);
  }

  async #handle(text: string, queue: "steer" | "followUp"): Promise<void> {
    const { runtime } = this.#app;
    const { session } = runtime;
    const { status, chat } = this.#ui;
    const input = parseInput(text);
    const wasBusy = session.isStreaming;
    if (wasBusy && input.kind === "prompt") return session[queue](text);
    if (wasBusy && input.kind === "shell") {
      this.#ui.setEditorText(text);
      return this.#ui.warn("The agent is busy. Wait for it, or press Esc to stop it.");
    }

    this.#ui.beginInput();
    if (input.kind === "shell" && input.command) chat.startShell(input.excludeFromContext ? "!!" : "!", input.command);
    const handled = handleInput(this.#app, text);
    if (!wasBusy && session.isStreaming) {
      const work = { session, stopped: false, ended: handled };
      this.#work = work;
      void handled.then(() => this.#enqueue(() => this.#afterWork(session, work.stopped || input.kind === "prompt")));
      return;
    }
    status.waiting = true;
    await handled;
    status.waiting = false;
    // A switch that failed late has stopped the agent while nobody was listening.
    if (status.activity && !runtime.session.isStreaming) this.#ui.repaint();
  }

  /** Prompts are still queued after a run that was stopped or failed, and after a shell command or a compaction. */
  async #afterWork(session: CodingSession, handBack: boolean): Promise<void> {
    if (session.isStreaming) return;
    const text = takeQueued(session);
    if (text && handBack) this.#ui.setEditorText(text);
    else if (text) await this.#handle(text, "steer");
  }
}

function takeQueued(session: CodingSession): string {
  const { queued } = session;
  session.clearQueues();
  for (const { queue, text } of queued) if (queue === "nextTurn") session.nextTurn(text);
  return queued.flatMap(({ queue, text }) => (queue === "nextTurn" ? [] : text)).join("\n\n");
}
