import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Session, SessionFormatError } from "@baton/session-format";
import type { App } from "../app.ts";

const SLICE_MS = 20;

/** Work on a whole session that yields after each entry. */
export type SlicedWork<Result> = Generator<void, Result>;

/** Runs `read` with pauses, so that the screen stays alive and Esc ends it. Undefined if it was cancelled. */
export function readInSlices<Result>(
  { runtime: { log }, ui }: App,
  read: (session: Session) => SlicedWork<Result>,
): Promise<Result | undefined> {
  return ui.busy(undefined, async (signal) => {
    const result = await runSliced(read(log.session), signal).catch(async (error) => {
      if (!(error instanceof SessionFormatError)) throw error;
      // A resume does not check what lies before the last compaction, and something there is damaged.
      await Promise.race([log.verify(), once(signal, "abort")]);
      return runSliced(read(log.session), signal);
    });
    if (signal.aborted) ui.note("Cancelled");
    return result;
  });
}

export async function runSliced<Result>(work: SlicedWork<Result>, signal: AbortSignal): Promise<Result | undefined> {
  for (let since = performance.now(); !signal.aborted; ) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - since < SLICE_MS) continue;
    await nextTurn();
    since = performance.now();
  }
  return undefined;
}
