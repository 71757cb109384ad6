import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";

/** Below this much reading, starting threads costs more than they save. */
const THREADS_FROM_BYTES = 32 << 20;
/** Each can hold a whole transcript in memory. */
const MOST_THREADS = 4;
/** Enough that one large file does not leave the other threads idle. */
const ITEMS_AHEAD = 32;

/** Does tasks on this thread at first, and on others once the work has turned out long. */
export class ThreadPool<Task, Result> {
  readonly #worker: URL;
  readonly #runHere: (task: Task) => Promise<Result>;
  #bytes = 0;
  #threads: Promise<Tinypool> | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  /** The default export of `worker` does what `runHere` does. In a bundle that lacks that file, no thread starts. */
  constructor(worker: URL, runHere: (task: Task) => Promise<Result>) {
    this.#worker = worker;
    this.#runHere = runHere;
  }

  /** Each item with what `work` gives for it, in their order. The threads end with the loop. */
  async *map<Item, Value>(
    items: readonly Item[],
    work: (item: Item) => Promise<Value>,
  ): AsyncGenerator<[item: Item, value: Value]> {
    const underWay: Promise<Value>[] = [];
    try {
      for (const [at, item] of items.entries()) {
        while (underWay.length < Math.min(this.#threads ? ITEMS_AHEAD : 1, items.length - at)) {
          const value = work(items[at + underWay.length] as Item);
          // Its failure is met when its turn comes, or not at all if the loop ends first.
          value.catch(() => {});
          underWay.push(value);
        }
        yield [item, await (underWay.shift() as Promise<Value>)];
      }
    } finally {
      this.#isClosed = true;
      await this.#stopThreads();
    }
  }

  /** Starts the threads now if so much work is sure to come. Code warms up on each thread anew, so a late start costs. */
  expect(bytes: number): void {
    if (bytes >= THREADS_FROM_BYTES) this.#add(bytes);
  }

  /** For `work` to call. A task that needs an adapter of the caller's own cannot cross to another thread. */
  async run(task: Task, { bytes, canCross }: { bytes: number; canCross: boolean }): Promise<Result> {
    if (this.#isClosed) throw new Error("The work has ended");
    this.#add(canCross ? bytes : 0);
    if (!canCross || !this.#threads) return this.#inTurn(task);
    // A thread can fail where this one would not, as under a limit on threads.
    return this.#threads
      .then((threads) => threads.run(task))
      .catch(() => this.#stopThreads().then(() => this.#inTurn(task)));
  }

  #add(bytes: number): void {
    const wasShort = this.#bytes < THREADS_FROM_BYTES;
    this.#bytes += bytes;
    if (wasShort && this.#bytes >= THREADS_FROM_BYTES) this.#threads = this.#start();
  }

  /** The tasks that they still had fail, and so are done here. */
  async #stopThreads(): Promise<void> {
    const stopping = this.#threads;
    this.#threads = undefined;
    const stop = (pool: Tinypool): Promise<void> => {
      // Tinypool's threads lack this method, which Node calls if one fails while it is being stopped.
      for (const thread of pool.threads) Object.assign(thread, { removeListener() {} });
      return pool.destroy();
    };
    await stopping?.then(stop).catch(() => {});
  }

  /** One at a time, as each can hold a whole transcript. */
  #inTurn(task: Task): Promise<Result> {
    const result = this.#turn.then(() => (this.#isClosed ? Promise.reject() : this.#runHere(task)));
    this.#turn = result.catch(() => {});
    return result;
  }

  #start(): Promise<Tinypool> | undefined {
    const count = Math.min(availableParallelism(), MOST_THREADS);
    if (count < 2 || !existsSync(this.#worker)) return undefined;
    return import("tinypool").then(({ Tinypool }) =>
      new Tinypool({
        filename: this.#worker.href,
        minThreads: count,
        maxThreads: count,
        // A thread has its next task before it is done with this one, so it never waits for a busy main thread.
        concurrentTasksPerWorker: 2,
        // The program's own flags, such as `--input-type`, can be wrong for a thread.
        execArgv: [],
        // Newer Nodes would let each thread gather far more short-lived objects than the work needs.
        resourceLimits: { maxYoungGenerationSizeMb: 32 },
      }).on("error", () => this.#stopThreads()),
    );
  }
}
