import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { unlessFailing } from "@baton/session-store";

/** Each can hold a whole transcript in memory. */
const MOST_THREADS = 4;
/** Newer Nodes would let each thread gather far more short-lived objects than the work needs. */
const resourceLimits = { maxYoungGenerationSizeMb: 32 };

/** Undefined if no thread could do the task, which the caller then does itself. */
type Answer<Result> = { result: Result } | undefined;

interface Job<Task, Result> {
  task: Task;
  settle(answer: Answer<Result>): void;
}

/**
 * Makes the module `name` at `url` what threads run, and gives the function that starts them. They work until its
 * `signal` aborts, and it gives undefined where they cannot run or would not help. Import that module only on demand:
 * a build that splits at dynamic imports then gives it a file of its own, and needs no further entry point.
 */
export function threadModule<Setup, Task, Result>(
  name: string,
  url: string,
  runnerFor: (setup: Setup) => (task: Task) => Promise<Result>,
): (setup: Setup, signal: AbortSignal) => Threads<Task, Result> | undefined {
  if (workerData?.batonThread === name) {
    const run = runnerFor(workerData.setup);
    let turn = Promise.resolve();
    parentPort?.on("message", (task: Task) => {
      turn = turn.then(async () => parentPort?.postMessage({ result: await run(task) }));
    });
  }
  return (setup, signal) => {
    const count = Math.min(availableParallelism(), MOST_THREADS);
    // In a bundle of one file the address is the whole program's, which must not be run again.
    const isOwnFile = new RegExp(String.raw`^file:.*/${name}[\w-]*\.m?js$`).test(url);
    // The program's own flags, such as `--input-type`, can be wrong for a thread.
    const start = (): Worker =>
      new Worker(new URL(url), { workerData: { batonThread: name, setup }, execArgv: [], resourceLimits });
    const canHelp = count > 1 && isOwnFile && !signal.aborted;
    return canHelp ? unlessFailing(() => new Threads(count, start, signal)) : undefined;
  };
}

export class Threads<Task, Result> {
  /** Each thread with its jobs, in the order it does them. */
  readonly #jobs = new Map<Worker, Job<Task, Result>[]>();
  readonly #waiting: Job<Task, Result>[] = [];

  constructor(count: number, start: () => Worker, signal: AbortSignal) {
    signal.addEventListener("abort", () => {
      for (const worker of this.#jobs.keys()) this.#dismiss(worker);
      this.#deal();
    });
    for (let started = 0; started < count; started++) {
      const worker = start();
      this.#jobs.set(worker, []);
      worker.on("message", (answer: Answer<Result>) => {
        this.#jobs.get(worker)?.shift()?.settle(answer);
        this.#deal();
      });
      worker.on("error", () => {
        this.#dismiss(worker);
        this.#deal();
      });
    }
  }

  run(task: Task): Promise<Answer<Result>> {
    return new Promise((settle) => {
      this.#waiting.push({ task, settle });
      this.#deal();
    });
  }

  /** A thread gets its next job before it is done with this one, so it never waits for a busy main thread. */
  #deal(): void {
    if (this.#jobs.size === 0) for (const job of this.#waiting.splice(0)) job.settle(undefined);
    for (const held of [0, 1]) {
      for (const [worker, jobs] of this.#jobs) {
        const job = jobs.length === held && this.#waiting.shift();
        if (!job) continue;
        jobs.push(job);
        worker.postMessage(job.task);
      }
    }
  }

  #dismiss(worker: Worker): void {
    this.#waiting.unshift(...(this.#jobs.get(worker) ?? []));
    this.#jobs.delete(worker);
    void worker.terminate();
  }
}
