import { createService, type Service } from "@baton/session-service";
import { platform } from "@baton/session-store";
import type { PlaceOptions } from "./args/session-options.ts";
import { describeNotice } from "./notices.ts";
import type { Ui } from "./ui/ui.ts";

/** What every subcommand and slash command works with, whether or not a session is running. */
export interface Host extends Service {
  /** Replaced when the terminal UI takes over. */
  ui: Ui;
  /** Set by `/quit`; whoever reads the input then stops. */
  quitting?: boolean;
  /** Runs once Baton has closed its session and given the terminal back. */
  lastly?: () => Promise<void>;
}

export function createHost({ agentDir, sessionDir }: PlaceOptions, ui: Ui): Host {
  const { env } = process;
  const service = createService({
    agentDir: agentDir || env.BATON_AGENT_DIR,
    sessionDir,
    env,
    terminal: platform.terminal(env),
    onNotice: (notice) => host.ui.warn(describeNotice(notice)),
  });
  const host: Host = { ...service, ui };
  return host;
}
