import { setTimeout as sleep } from "node:timers/promises";
import type { Hit } from "@baton/session-catalog";
import { contentText, printable } from "@baton/session-format";
import type { SessionKey } from "@baton/session-store";
import manifest from "../../package.json" with { type: "json" };
import type { App } from "../app.ts";
import type { SlashCommand } from "../commands/command.ts";
import type { Host } from "../host.ts";
import { openInBrowser } from "../ui/browser.ts";
import type { Choice, ChooseOptions, PickedSession, Ui, Work } from "../ui/ui.ts";
import { Block } from "./chat/block.ts";
import { Chat } from "./chat/chat.ts";
import { textBlock } from "./chat/message-blocks.ts";
import { copyToClipboard } from "./clipboard.ts";
import { choose } from "./dialogs/choose.ts";
import { askText, confirm } from "./dialogs/question.ts";
import { Footer } from "./footer.ts";
import { columns, hints, wrap } from "./layout.ts";
import { PromptEditor } from "./prompt-editor.ts";
import { Screen } from "./screen.ts";
import { ScrollbackKeepingScreen } from "./scrollback.ts";
import { Status } from "./status.ts";
import { bold, dim, plain, red, type Style, yellow } from "./style.ts";

type Level = "print" | "note" | "warn" | "error";

const STYLES: Record<Level, Style> = { print: plain, note: dim, warn: yellow, error: red };
const FIRST_KEYS = ["/help commands and keys", "/resume sessions", "!cmd shell", "Ctrl+D quit"];
const TYPING_PAUSE_MS = 1500;
const HISTORY = { prompts: 100, longest: 20_000 };

/** The `Ui` of a person at a terminal. Before a session is attached it only asks questions, and holds what it is told. */
export class TerminalUi implements Ui {
  readonly canAsk = true;
  readonly interactive = true;
  readonly #tui = new ScrollbackKeepingScreen();
  readonly screen = new Screen(this.#tui);
  readonly chat = new Chat();
  readonly editor = new PromptEditor(this.screen.tui);
  readonly status = new Status(this.screen.tui);
  readonly footer = new Footer(() => this.screen.update());
  readonly #host: Host;
  #app: App | undefined;
  #commands: SlashCommand[] = [];
  /** Said since the user's last input. A switch repaints the chat after its warnings, which must not go with it. */
  #recent: { level: Level; text: string }[] = [];
  /** Where the picker found the session that is being resumed. */
  #match: Block | undefined;
  #task: AbortController | undefined;
  #leaving = false;

  constructor(host: Host) {
    this.#host = host;
  }

  attach(app: App, commands: SlashCommand[]): void {
    this.#commands = commands;
    this.#app = app;
    this.repaint();
  }

  /** Gives the terminal back. What was said and never shown goes to `fallback`. */
  async close(fallback: Ui): Promise<void> {
    this.status.stop();
    this.footer.stop();
    await this.screen.close();
    if (!this.#app) for (const { level, text } of this.#recent) fallback[level](text);
  }

  /** Cancels every question and task, so that the command that waits for one can clean up. */
  beginLeaving(): void {
    this.#leaving = true;
    this.screen.beginLeaving();
    this.cancelTask();
  }

  beginInput(): void {
    this.#recent = [];
    this.#match = undefined;
  }

  /** False if there is none. */
  cancelTask(): boolean {
    this.#task?.abort();
    return this.#task !== undefined;
  }

  /** Brings the footer, the todo list and the queues up to date. */
  refresh(): void {
    const runtime = this.#app?.runtime;
    if (runtime && !runtime.isTransitioning && !this.#leaving) {
      this.status.todos = runtime.session.todos;
      this.status.queued = runtime.session.queued;
      this.footer.refresh(runtime);
    }
    this.screen.update();
  }

  print(text: string): void {
    this.#say("print", text);
  }

  table(rows: [string, string][]): void {
    this.chat.add(new Block(({ width }) => columns(rows, width)));
    this.screen.update();
  }

  note(text: string): void {
    this.#say("note", text);
  }

  warn(text: string): void {
    this.#say("warn", text);
  }

  error(text: string, options: { refusal?: boolean } = {}): void {
    this.#say(options.refusal ? "warn" : "error", text);
  }

  confirm(question: string, subject?: string): Promise<boolean> {
    if (subject) this.print(subject);
    return confirm(this.screen, question);
  }

  async ask(question: string, { subject = "", signal }: Parameters<Ui["ask"]>[1] = {}): Promise<string | undefined> {
    // The rest of a sentence that is being typed would be taken for the answer.
    while (this.editor.getText() && Date.now() - this.screen.lastKeyTime < TYPING_PAUSE_MS) await sleep(100);
    if (signal?.aborted) return undefined;
    const lines = wrap(subject, this.screen.tui.terminal.columns).length;
    const fits = lines <= this.screen.dialogHeight / 2;
    // What is agreed to is shown whole, and only the chat can be longer than the screen.
    if (!fits) this.print(subject);
    return askText(this.screen, `${fits ? subject : `The ${lines} lines above.`}\n${question}`.trim(), "", signal);
  }

  choose<Value>(title: string, choices: Choice<Value>[], options?: ChooseOptions<Value>): Promise<Value | undefined> {
    return choose(this.screen, title, choices, options);
  }

  async pickSession(cwd: string, verb: string): Promise<PickedSession | "none" | undefined> {
    const { pickSession } = await import("./sessions/session-picker.ts");
    const picked = await pickSession(this.screen, { host: this.#host, cwd, verb, current: this.#app?.runtime.log });
    if (typeof picked === "object" && picked.hit && verb === "Resume") await this.showMatch(picked.key, picked.hit);
    return picked;
  }

  /** Puts the place that a search found under the chat that is about to be resumed. */
  async showMatch(key: SessionKey, hit: Hit): Promise<void> {
    const { matchBlock } = await import("./sessions/match-block.ts");
    this.#match = await matchBlock(this.#host, key, hit);
  }

  async busy<Result>(label: string | undefined, work: Work<Result>): Promise<Result> {
    const outer = { task: this.#task, label: this.status.task };
    this.#task = new AbortController();
    if (this.#leaving) this.#task.abort();
    const relabel = (text: string): void => {
      this.status.task = text;
      this.screen.update();
    };
    relabel(label ?? "Working...");
    try {
      return await work(this.#task.signal, relabel);
    } finally {
      this.#task = outer.task;
      this.status.task = outer.label;
      this.screen.update();
    }
  }

  open(target: string): Promise<void> {
    return openInBrowser(target);
  }

  async copy(pieces: Iterable<string>): Promise<void> {
    this.print(await copyToClipboard(pieces, (sequence) => this.screen.tui.terminal.write(sequence)));
  }

  setEditorText(text: string): void {
    this.editor.restore(text);
    this.screen.update();
  }

  clearStatus(): void {
    Object.assign(this.status, { activity: undefined, hint: "" });
    this.screen.update();
  }

  repaint(): void {
    if (!this.#app) return;
    const { session, cwd } = this.#app.runtime;
    const messages = session.messages.map(({ message }) => message);
    const heading = new Block(({ width }) => [
      `${bold("Baton")} ${dim(manifest.version)}`,
      ...hints(FIRST_KEYS, width),
    ]);
    this.chat.replace(heading, messages);
    if (this.#match) this.chat.add(this.#match);
    this.#tui.beginAnew();
    for (const { level, text } of this.#recent) this.#show(level, text);
    for (const prompt of messages.filter((message) => message.role === "user").slice(-HISTORY.prompts)) {
      const text = contentText(prompt.content);
      if (text.length <= HISTORY.longest) this.editor.addToHistory(printable(text));
    }
    this.editor.complete(this.#commands, cwd);
    if (!session.isStreaming) this.clearStatus();
    this.refresh();
  }

  #say(level: Level, text: string): void {
    this.#recent.push({ level, text });
    this.#show(level, text);
    this.screen.update();
  }

  #show(level: Level, text: string): void {
    this.chat.add(textBlock(level === "warn" ? `Warning: ${text}` : text, STYLES[level]));
  }
}
