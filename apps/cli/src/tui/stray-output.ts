import { format } from "node:util";
import type { Ui } from "../ui/ui.ts";

/**
 * Shows in the chat what an extension or a share handler logs, which would otherwise be written across the editor.
 * Returns the function that undoes this.
 */
export function catchStrayOutput(ui: Ui): () => void {
  const { log, info, debug, warn, error } = console;
  const note = (...parts: unknown[]): void => ui.note(format(...parts));
  Object.assign(console, { log: note, info: note, debug: note, warn: note, error: note });
  return () => void Object.assign(console, { log, info, debug, warn, error });
}
