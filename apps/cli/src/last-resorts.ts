import { describeError } from "./errors.ts";
import type { Host } from "./host.ts";

/** Extensions and share handlers run in this process. What they leave behind gets one line, never a stack or silence. */
export function guardProcess(host: Host): void {
  const report = (failure: unknown): void => host.ui.error(`Unhandled failure: ${describeError(failure)}`);
  const isLastResort = (event: string): boolean => process.listenerCount(event) === 1;
  process.on("unhandledRejection", report);
  process.on("uncaughtException", (error) => isLastResort("uncaughtException") && report(error));
  // Baton ends by calling exit, so running out of work means that something awaited can never settle.
  process.on("beforeExit", () => {
    if (!isLastResort("beforeExit")) return;
    host.ui.error("Stopped: Baton was waiting for something that can never finish, such as an extension's handler.");
    process.exit(1);
  });
}
