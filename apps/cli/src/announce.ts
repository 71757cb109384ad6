import { statSync } from "node:fs";
import type { App } from "./app.ts";
import { warnOfProblems } from "./problems.ts";
import { shellWord } from "./shell-word.ts";

/** What the user should know of the session that has just become current. */
export function announceSession({ runtime, ui }: App): void {
  const { file, session } = runtime.log;
  if (file) warnOfProblems(ui, file, session.problems);
  if (runtime.modelFallbackMessage) ui.note(runtime.modelFallbackMessage);
  const { origin } = session.header;
  if (!origin?.path) return;
  if (sizeOf(origin.path) > (origin.size ?? Number.POSITIVE_INFINITY)) {
    const newer = `To start from the newer one: baton --fork ${shellWord(origin.path)}`;
    ui.warn(`The ${origin.source} original has grown since this copy was made.\n${newer}`);
  } else ui.note(`This is Baton's copy of the ${origin.source} session ${origin.path}`);
}

function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}
