import type { App } from "./app.ts";
import { unbroken } from "./ui/wording.ts";

/** What the user should know of the session that has just become current. */
export function announceSession({ runtime, ui, notify }: App): void {
  const { file, copiedFrom, session } = runtime.log;
  const { problems, header } = session;
  if (file && problems.length > 0) notify({ kind: "damage", path: file, problems });
  if (runtime.modelFallbackMessage) ui.note(unbroken(runtime.modelFallbackMessage));
  if (!header.origin?.path) return;
  const original = unbroken(`the ${header.origin.source} session ${header.origin.path}`);
  ui.note(
    copiedFrom
      ? `This is ${original}\nWhat you add goes into a copy of Baton's.`
      : `This is Baton's copy of ${original}`,
  );
}
