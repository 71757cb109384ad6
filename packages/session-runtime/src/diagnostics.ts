import { messageOf } from "./errors.ts";

/** Something that went wrong without stopping the session. */
export interface Diagnostic {
  level: "warning" | "error";
  message: string;
  cause?: unknown;
}

/** Keeps the diagnostics of the current session, and passes each on as it arises. */
export class Diagnostics {
  readonly #listener: ((diagnostic: Diagnostic) => void) | undefined;
  #all: Diagnostic[] = [];

  constructor(listener: ((diagnostic: Diagnostic) => void) | undefined) {
    this.#listener = listener;
  }

  get all(): readonly Diagnostic[] {
    return this.#all;
  }

  report(diagnostic: Diagnostic): void {
    this.#all.push(diagnostic);
    this.#listener?.(diagnostic);
  }

  /** Runs a step whose failure must not stop the steps after it. */
  async attempt<Result>(step: string, run: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await run();
    } catch (cause) {
      this.report({ level: "error", message: `${step} failed: ${messageOf(cause)}`, cause });
      return undefined;
    }
  }

  dropFirst(count: number): void {
    this.#all = this.#all.slice(count);
  }
}
