import type { App } from "../app.ts";
import type { Flags } from "../flags.ts";
import type { Host } from "../host.ts";
import { runPiped, runPrint } from "../piped.ts";
import { resumeCommand } from "../refs/resume-command.ts";
import { startApp } from "../startup/start-app.ts";
import type { PlainUi } from "../ui/plain-ui.ts";

/** Starts a session and hands it to whoever gives the input: `-p`, a pipe or a person. */
export async function runSession(host: Host, flags: Flags): Promise<void> {
  const plain = host.ui as PlainUi;
  const terminal = plain.interactive && flags.print === undefined ? await import("../tui/index.ts") : undefined;
  if (terminal) host.ui = terminal.createStartupUi(plain);
  const app: App | undefined = await startApp(host, flags);
  if (!app) return;
  try {
    if (flags.print !== undefined) await runPrint(app, flags.print);
    else if (terminal) await terminal.runTerminal(app);
    else await runPiped(app, plain);
  } finally {
    app.ui = plain;
    await app.runtime.close();
  }
  const { log } = app.runtime;
  if (log.persisted && flags.print === undefined) plain.note(`Resume with: ${resumeCommand(app, flags)}`);
}
