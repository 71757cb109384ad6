const WORK_MS = 25;
const REPORT_MS = 100;

export interface Progress<Row> {
  /** Files looked at, of `total`. */
  done: number;
  total: number;
  /** Found so far, newest first. Later reports only add to the end. */
  rows: Row[];
}

/** Keeps a long scan from holding up the event loop, and says how far it is. */
export class ProgressReporter<Row> {
  readonly #onProgress: ((progress: Progress<Row>) => void) | undefined;
  #paused = Date.now();
  #reported = Date.now();

  constructor(onProgress?: (progress: Progress<Row>) => void) {
    this.#onProgress = onProgress;
  }

  get isDue(): boolean {
    return Math.abs(Date.now() - this.#paused) >= WORK_MS;
  }

  async pause(progress: Progress<Row>): Promise<void> {
    if (Math.abs(Date.now() - this.#reported) >= REPORT_MS) {
      this.#onProgress?.({ ...progress, rows: [...progress.rows] });
      this.#reported = Date.now();
    }
    await new Promise(setImmediate);
    this.#paused = Date.now();
  }
}
