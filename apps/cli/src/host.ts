import { createService, type Notice, type Service } from "@baton/session-service";
import { platform, SessionStore } from "@baton/session-store";
import type { PlaceOptions } from "./args/session-options.ts";
import { describeNotice } from "./notices.ts";
import type { Ui } from "./ui/ui.ts";

/** What every subcommand and slash command works with, whether or not a session is running. */
export interface Host extends Service {
  /** For the session that Baton runs itself. */
  store: SessionStore;
  /** Replaced when the terminal UI takes over. */
  ui: Ui;
  /** Set by `/quit`; whoever reads the input then stops. */
  quitting?: boolean;
  /** Runs once Baton has closed its session and given the terminal back. */
  lastly?: () => Promise<void>;
}

export function createHost({ agentDir, sessionDir }: PlaceOptions, ui: Ui): Host {
  const { env } = process;
  const terminal = platform.terminal(env);
  const service = createService({
    agentDir: agentDir || env.BATON_AGENT_DIR,
    sessionDir,
    env,
    terminal,
    onNotice: (notice) => host.ui.warn(describeNotice(notice)),
    askPassphrase: ui.canAsk
      ? async (request) => (await import("./ui/passphrase.ts")).askPassphrase(host.ui, request)
      : undefined,
  });
  const host: Host = { ...service, store: new SessionStore({ ...service, terminal }), ui };
  return host;
}

/** For a command that claims to be complete: what it cannot read is an error, and it exits with 1. */
export function strictly(host: Host): Host {
  const notify = (notice: Notice): void =>
    notice.kind === "problem" ? host.ui.error(describeNotice(notice)) : host.notify(notice);
  return { ...host, notify };
}
