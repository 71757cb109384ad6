import { once } from "node:events";
import type { ExtensionCommand } from "@baton/session-agent";
import type { App } from "../app.ts";
import { branch } from "./branch.ts";
import type { SlashCommand } from "./command.ts";
import { compact } from "./compact.ts";
import { dump } from "./dump.ts";
import { exportCommand } from "./export.ts";
import { fork } from "./fork.ts";
import { handoff } from "./handoff.ts";
import { helpFor } from "./help.ts";
import { importCommand } from "./import.ts";
import { model } from "./model.ts";
import { name } from "./name.ts";
import { newCommand } from "./new.ts";
import { quit } from "./quit.ts";
import { resumeCommand } from "./resume.ts";
import { session } from "./session.ts";
import { share } from "./share.ts";
import { thinking } from "./thinking.ts";
import { tree } from "./tree.ts";
import { unshare } from "./unshare.ts";

const BUILT_IN: SlashCommand[] = [
  newCommand,
  resumeCommand,
  fork,
  branch,
  tree,
  importCommand,
  handoff,
  exportCommand,
  dump,
  share,
  unshare,
  name,
  session,
  model,
  thinking,
  compact,
  helpFor(allCommands),
  quit,
];

/** Baton's own, then those of extensions, which cannot replace them. */
export function allCommands(app: App): SlashCommand[] {
  const added = app.runtime.services.extensions.commands.map(
    (command): SlashCommand => ({
      name: command.name,
      description: command.description,
      run: (app, args) => runAdded(app, command, args),
    }),
  );
  return [...BUILT_IN, ...added.filter((command) => !BUILT_IN.some((own) => own.name === command.name))];
}

/** Esc gives the editor back even if the command ignores its signal. */
async function runAdded({ runtime, ui }: App, command: ExtensionCommand, args: string): Promise<void> {
  await ui.busy(undefined, async (signal) => {
    const context = {
      cwd: runtime.cwd,
      signal,
      notify: (text: string) => ui.print(String(text)),
      nextTurn: (text: string) => runtime.session.nextTurn(String(text)),
    };
    await Promise.race([once(signal, "abort"), command.run(args, context)]);
    if (signal.aborted) ui.note(`/${command.name} cancelled`);
  });
}
