import { readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import { SessionStore, terminalId } from "@baton/session-store";
import type { Flags } from "./flags.ts";
import { userPath } from "./paths.ts";
import type { Ui } from "./ui/ui.ts";

/** What every action and command works with, whether or not a session is running. */
export interface Host {
  /** Replaced when the terminal UI takes over. */
  ui: Ui;
  readonly store: SessionStore;
  /** `<agent>/baton`: settings, extensions, the share list and the catalog's cache. */
  readonly ownDir: string;
}

export function createHost(flags: Flags, ui: Ui): Host {
  const agentDir = userPath(flags.agentDir || process.env.BATON_AGENT_DIR || join(homedir(), ".xcsh", "agent"));
  const sessionDir = flags.sessionDir ? userPath(flags.sessionDir) : undefined;
  const store = new SessionStore({ agentDir, sessionDir, terminal: terminalId(stdinTty(), process.env) });
  return { ui, store, ownDir: join(agentDir, "baton") };
}

function stdinTty(): string | undefined {
  if (!isatty(0)) return undefined;
  try {
    return readlinkSync("/proc/self/fd/0");
  } catch {
    // Without /proc, the terminal emulator's variables name it.
    return undefined;
  }
}
