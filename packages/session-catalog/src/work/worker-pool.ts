import { AGENTS, type AgentAdapter } from "@baton/session-import";
import { type Results, runTask, type Task } from "./tasks.ts";
import type { Threads } from "./threads.ts";

/** Below this much reading, starting threads costs more than they save. */
const THREADS_FROM_BYTES = 32 << 20;
/** Enough that one large file does not leave the other threads idle. */
const FILES_AHEAD = 32;

/** Does a scan's tasks: on this thread at first, and on others once the scan has turned out long. */
export class WorkerPool {
  readonly #closing = new AbortController();
  readonly #signal: AbortSignal;
  readonly #agents: AgentAdapter[];
  #bytes = 0;
  #threads: Promise<Threads<Task, unknown> | undefined> | undefined;
  /** How many files are worth having under way at once. */
  width = 1;

  constructor(agents: AgentAdapter[], signal?: AbortSignal) {
    this.#agents = agents;
    this.#signal = signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
  }

  async run<Kind extends Task["kind"]>(task: Task & { kind: Kind }, bytes: number): Promise<Results[Kind]> {
    this.#bytes += bytes;
    if (this.#bytes >= THREADS_FROM_BYTES) this.#threads ??= this.#start();
    // An adapter that the caller brought cannot cross to another thread.
    const canCross = !task.file.archived && AGENTS.some(({ name }) => name === task.file.agent);
    const answer = canCross ? await (await this.#threads)?.run(task) : undefined;
    this.#signal.throwIfAborted();
    return (answer ? answer.result : await runTask(task, this.#agents)) as Results[Kind];
  }

  /** Ends the threads. Tasks that are still under way reject. */
  close(): void {
    this.#closing.abort();
  }

  async #start(): Promise<Threads<Task, unknown> | undefined> {
    const threads = (await import("./catalog-threads.ts")).startThreads(undefined, this.#signal);
    if (threads) this.width = FILES_AHEAD;
    return threads;
  }
}
