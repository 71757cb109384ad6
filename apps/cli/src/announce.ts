import type { App } from "./app.ts";

/** What the user should know of the session that has just become current. */
export function announceSession({ runtime, ui, notify }: App): void {
  const { file, copiedFrom, session } = runtime.log;
  const { problems, header } = session;
  if (file && problems.length > 0) notify({ kind: "damage", path: file, problems });
  if (runtime.modelFallbackMessage) ui.note(runtime.modelFallbackMessage);
  if (!header.origin?.path) return;
  const original = `the ${header.origin.source} session ${header.origin.path}`;
  ui.note(
    copiedFrom
      ? `This is ${original}\nWhat you add goes into a copy of Baton's.`
      : `This is Baton's copy of ${original}`,
  );
}
