import { format } from "node:util";
import { describeError } from "../errors.ts";
import type { Ui } from "../ui/ui.ts";

/**
 * Shows in the chat what an extension or a share handler logs or leaves unhandled, which would otherwise be written
 * across the editor or end the program. Returns the function that undoes this.
 */
export function catchStrayOutput(ui: Ui): () => void {
  const { log, info, debug, warn, error } = console;
  const note = (...parts: unknown[]): void => ui.note(format(...parts));
  const report = (reason: unknown): void => ui.error(`Unhandled failure: ${describeError(reason)}`);
  Object.assign(console, { log: note, info: note, debug: note, warn: note, error: note });
  process.on("unhandledRejection", report);
  return () => {
    Object.assign(console, { log, info, debug, warn, error });
    process.off("unhandledRejection", report);
  };
}
