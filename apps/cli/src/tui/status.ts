import type { Activity, QueuedMessage, Todo } from "@baton/session-agent";
import { Loader, type TUI } from "@earendil-works/pi-tui";
import { oneLine } from "./layout.ts";
import type { View } from "./screen.ts";
import { accent, bold, dim, green, plain } from "./style.ts";

const SHOWN = 5;

const ACTIVITIES: Record<Activity, string> = {
  model: "Working...",
  tool: "Running a tool...",
  shell: "Running...",
  compaction: "Compacting...",
  retry: "Waiting to retry...",
};

const QUEUES: Record<QueuedMessage["queue"], string> = {
  steering: "Steering",
  followUp: "Follow-up",
  nextTurn: "With the next prompt",
};

/** What stands between the chat and the editor: the todo list, queued messages and a loader. */
export class Status implements View {
  todos: readonly Todo[] = [];
  queued: readonly QueuedMessage[] = [];
  activity: Activity | undefined;
  /** Work that Esc cancels before it would stop the agent. */
  task: string | undefined;
  /** A command is running that cannot be cancelled. */
  waiting = false;
  hint = "";
  readonly #tui: TUI;
  #loader: Loader | undefined;
  #message = "";
  #since = 0;

  constructor(tui: TUI) {
    this.#tui = tui;
  }

  render(width: number): string[] {
    const queued = this.queued.slice(-SHOWN).map(({ queue, text }) => dim(`${QUEUES[queue]}: ${oneLine(text)}`));
    return [...todoLines(this.todos), ...queued, ...this.#loaderLines(width), ...(this.hint ? [dim(this.hint)] : [])];
  }

  stop(): void {
    this.#loader?.stop();
    this.#loader = undefined;
  }

  #loaderLines(width: number): readonly string[] {
    const cancellable = this.task ?? (this.activity && ACTIVITIES[this.activity]);
    if (!this.#loader) this.#since = Date.now();
    const seconds = Math.floor((Date.now() - this.#since) / 1000);
    const aside = dim(`(${seconds >= 3 ? `${seconds} s, ` : ""}Esc to cancel)`);
    const message = cancellable ? `${oneLine(cancellable)} ${aside}` : this.waiting && "One moment...";
    if (!message) {
      this.stop();
      return [];
    }
    this.#loader ??= new Loader(this.#tui, accent, plain, message);
    if (message !== this.#message) this.#loader.setMessage(message);
    this.#message = message;
    return this.#loader.render(width).slice(1);
  }
}

/** The part of the list around the first open item. A finished list takes one line. */
function todoLines(todos: readonly Todo[]): string[] {
  if (todos.length === 0) return [];
  const done = todos.filter(({ status }) => status === "completed").length;
  const heading = dim(`Todo: ${done} of ${todos.length} done`);
  if (done === todos.length) return [heading];
  const firstOpen = todos.findIndex(({ status }) => status !== "completed");
  const start = Math.max(0, Math.min(firstOpen - 1, todos.length - SHOWN));
  const lines = todos.slice(start, start + SHOWN).map(({ content, status }) => {
    const text = oneLine(content);
    if (status === "completed") return `  ${green("✓")} ${dim(text)}`;
    return status === "in_progress" ? `  ${accent("▸")} ${bold(text)}` : `  · ${text}`;
  });
  return [heading, ...lines];
}
