import type { ForkOptions } from "@baton/session-runtime";
import { codeOf } from "@baton/session-store";
import type { App } from "../app.ts";
import { CliError, describeError } from "../errors.ts";
import type { SlashCommand } from "./command.ts";
import { showSwitch } from "./switched.ts";

const FAILED = "Fork failed (session not persisted or cancelled)";

export const fork: SlashCommand = {
  name: "fork",
  usage: "[ENTRY [--at]]",
  description: "Copy the session, whole or up to an entry, and switch to the copy",
  run(app, args) {
    const words = args.split(/\s+/).filter(Boolean);
    const [entryId, ...extra] = words.filter((word) => word !== "--at");
    const at = words.includes("--at");
    if (extra.length > 0 || (at && !entryId)) throw new CliError("Usage: /fork [ENTRY [--at]]");
    return forkSession(app, { entryId, position: at ? "at" : "before" });
  },
};

export async function forkSession(app: App, options: ForkOptions): Promise<void> {
  if (!app.runtime.session.isStreaming) app.ui.clearStatus();
  const result = await app.runtime.fork(options).catch((cause) => {
    const code = codeOf(cause);
    if (code === "streaming" || code === "invalid-entry") throw cause;
    throw new CliError(code === "not-persisted" ? FAILED : `${FAILED}\n${describeError(cause)}`, { cause });
  });
  if (result.cancelled) throw new CliError(result.message ? `${FAILED}\n${result.message}` : FAILED);
  showSwitch(app, result, `Forked to session ${app.runtime.log.session.header.id}`);
}
