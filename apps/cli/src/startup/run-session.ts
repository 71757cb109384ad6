import type { App } from "../app.ts";
import type { SessionOptions } from "../args/session-options.ts";
import type { Host } from "../host.ts";
import { runPiped, runPrint } from "../piped.ts";
import type { Opening } from "../tui/index.ts";
import type { PlainUi } from "../ui/plain-ui.ts";
import { commandToResume } from "./resume-command.ts";
import { startApp } from "./start-app.ts";

/** Starts a session and hands it to whoever gives the input: `-p`, a pipe or a person. */
export async function runSession(host: Host, flags: SessionOptions, opening?: Opening): Promise<void> {
  const app =
    host.ui.interactive && flags.print === undefined
      ? await (await import("../tui/index.ts")).runTerminal(host, () => startApp(host, flags), opening)
      : await runPlain(host, flags);
  if ((app?.runtime.log.persisted || app?.runtime.log.copiedFrom) && flags.print === undefined)
    host.ui.note(`Resume with: ${commandToResume(app, flags)}`);
}

async function runPlain(host: Host, flags: SessionOptions): Promise<App | undefined> {
  const app = await startApp(host, flags);
  try {
    if (app) await (flags.print === undefined ? runPiped(app, host.ui as PlainUi) : runPrint(app, flags.print));
    return app;
  } finally {
    await app?.runtime.close();
  }
}
