import { constants } from "node:os";

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 5000;

/** Runs `work` with the signals that end a program turned into an abort, so that it can clean up first. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (name: (typeof SIGNALS)[number]): void => {
    process.exitCode = 128 + constants.signals[name];
    if (controller.signal.aborted) return;
    controller.abort();
    setTimeout(() => process.exit(), GRACE_MS).unref();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
