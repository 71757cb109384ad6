// This module starts the threads and is also what they run. It is only imported on demand, so a build that splits at
// dynamic imports gives it a file of its own and needs no further entry point.
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { unlessFailing } from "../files.ts";
import { runTask, type Task } from "./tasks.ts";

const MARK = "@baton/session-catalog";
/** Each can hold a whole transcript in memory. */
const MOST_THREADS = 4;
/** Newer Nodes would let each thread gather far more short-lived objects than the work needs. */
const resourceLimits = { maxYoungGenerationSizeMb: 32 };
/** In a bundle of one file this module's address is the whole program's, which must not be run again. */
const OWN_FILE = /^file:.*\/catalog-threads[\w-]*\.m?js$/;

/** Undefined if no thread could do the task, which the caller then does itself. */
type Answer = { result: unknown } | undefined;

interface Job {
  task: Task;
  settle(answer: Answer): void;
}

/** They work until `signal` aborts. Undefined where threads cannot run, or would not help. */
export function startThreads(signal: AbortSignal): Threads | undefined {
  const count = Math.min(availableParallelism(), MOST_THREADS);
  const canHelp = count > 1 && OWN_FILE.test(import.meta.url) && !signal.aborted;
  return canHelp ? unlessFailing(() => new Threads(count, signal)) : undefined;
}

export class Threads {
  /** Each thread with its jobs, in the order it does them. */
  readonly #jobs = new Map<Worker, Job[]>();
  readonly #waiting: Job[] = [];

  constructor(count: number, signal: AbortSignal) {
    signal.addEventListener("abort", () => {
      for (const worker of this.#jobs.keys()) this.#dismiss(worker);
      this.#deal();
    });
    for (let started = 0; started < count; started++) {
      // The program's own flags, such as `--input-type`, can be wrong for a thread.
      const worker = new Worker(new URL(import.meta.url), { workerData: MARK, execArgv: [], resourceLimits });
      this.#jobs.set(worker, []);
      worker.on("message", (answer: Answer) => {
        this.#jobs.get(worker)?.shift()?.settle(answer);
        this.#deal();
      });
      worker.on("error", () => {
        this.#dismiss(worker);
        this.#deal();
      });
    }
  }

  run(task: Task): Promise<Answer> {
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

if (workerData === MARK) {
  let turn = Promise.resolve();
  parentPort?.on("message", (task: Task) => {
    turn = turn.then(async () => parentPort?.postMessage({ result: await runTask(task) }));
  });
}
