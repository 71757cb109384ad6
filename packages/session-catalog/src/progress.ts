const WORK_MS = 25;
const REPORT_MS = 100;
/** An answer so far is used for this many times as long as it took. */
const TIME_PER_ANSWER = 10;

export interface Progress<Row> {
  /** Files looked at, of `total`. */
  done: number;
  total: number;
  /** Found so far. From `list` and `search` they are newest first, and later reports only add to the end. */
  rows: Row[];
}

/** Keeps a long scan from holding up the event loop, and says how far it is. */
export class ProgressReporter {
  readonly #report: ((done: number) => void) | undefined;
  #paused = Date.now();
  #reported = Date.now();

  constructor(report?: (done: number) => void) {
    this.#report = report;
  }

  get isDue(): boolean {
    return Math.abs(Date.now() - this.#paused) >= WORK_MS;
  }

  async pause(done: number): Promise<void> {
    if (Math.abs(Date.now() - this.#reported) >= REPORT_MS) {
      this.#report?.(done);
      this.#reported = Date.now();
    }
    await new Promise(setImmediate);
    this.#paused = Date.now();
  }
}

/** Gives `compute`'s last result until so much time has passed that computing takes a small share of it. */
export function sparingly<Input, Result>(compute: (input: Input) => Result): (input: Input) => Result {
  let last: { result: Result; until: number } | undefined;
  return (input) => {
    const start = performance.now();
    if (!last || start >= last.until) last = { result: compute(input), until: 0 };
    last.until ||= start + (performance.now() - start) * TIME_PER_ANSWER;
    return last.result;
  };
}
