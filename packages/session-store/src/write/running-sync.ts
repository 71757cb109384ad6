import { fsync } from "node:fs";
import { promisify } from "node:util";

const STEP_BYTES = 8 << 20;

/** Syncs a large file while it is still being written, so that the disk does not start only once the writer is done. */
export class RunningSync {
  readonly #fd: number;
  #unsynced = 0;
  #running: Promise<void> | undefined;
  /** Linux reports a failed write to one sync only, so a later one that succeeds proves nothing. */
  #failure: unknown;

  constructor(fd: number) {
    this.#fd = fd;
  }

  wrote(bytes: number): void {
    this.#unsynced += bytes;
    if (this.#running || this.#unsynced < STEP_BYTES) return;
    this.#unsynced = 0;
    this.#running = promisify(fsync)(this.#fd)
      .catch((error) => {
        this.#failure ??= error;
      })
      .finally(() => {
        this.#running = undefined;
      });
  }

  /** Resolves once all that was written is on the disk. */
  async finish(): Promise<void> {
    await this.idle();
    if (this.#failure) throw this.#failure;
    await promisify(fsync)(this.#fd);
  }

  /** Resolves once the file may be closed. */
  async idle(): Promise<void> {
    await this.#running;
  }
}
