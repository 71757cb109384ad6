import type { App } from "../app.ts";
import type { Flags } from "../flags.ts";
import type { Host } from "../host.ts";
import { runPiped, runPrint } from "../piped.ts";
import { resumeCommand } from "../refs/resume-command.ts";
import { startApp } from "../startup/start-app.ts";
import type { PlainUi } from "../ui/plain-ui.ts";

/** Starts a session and hands it to whoever gives the input: `-p`, a pipe or a person. */
export async function runSession(host: Host, flags: Flags): Promise<void> {
  const app =
    host.ui.interactive && flags.print === undefined
      ? await (await import("../tui/index.ts")).runTerminal(host, () => startApp(host, flags))
      : await runPlain(host, flags);
  if (app?.runtime.log.persisted && flags.print === undefined)
    host.ui.note(`Resume with: ${resumeCommand(app, flags)}`);
}

async function runPlain(host: Host, flags: Flags): Promise<App | undefined> {
  const app = await startApp(host, flags);
  try {
    if (app) await (flags.print === undefined ? runPiped(app, host.ui as PlainUi) : runPrint(app, flags.print));
    return app;
  } finally {
    await app?.runtime.close();
  }
}
