import type { TransitionResult } from "@baton/session-runtime";
import { announceSession } from "../announce.ts";
import type { App } from "../app.ts";

/** Shows how a transition ended. A cancelled one repaints nothing. */
export function showSwitch(app: App, result: TransitionResult, done: string): void {
  if (result.cancelled) {
    app.ui.print(`Session switch cancelled${result.message ? `: ${result.message}` : ""}`);
    // A script asked for something that did not happen.
    if (!app.ui.interactive) process.exitCode ||= 1;
    return;
  }
  app.ui.repaint();
  announceSession(app);
  app.ui.print(done);
  if (result.editorText !== undefined) app.ui.setEditorText(result.editorText);
}
