import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Machine } from "./machine.ts";

export interface Pane {
  /** Waits for text on the screen. */
  sees(wanted: string | RegExp): Promise<void>;
  type(text: string): Promise<unknown>;
  press(...keys: string[]): Promise<unknown>;
}

/** Runs a shell command in a terminal in the machine's project, for as long as `use` takes. */
export async function inTerminal(
  machine: Machine,
  command: string,
  { columns = 120, rows = 80 }: { columns?: number; rows?: number },
  use: (pane: Pane) => Promise<void>,
): Promise<void> {
  const tmux = (...words: string[]) => machine.run(["tmux", "-u", "-S", join(machine.home, "tmux"), ...words]);
  const screen = () =>
    expect.poll(async () => (await tmux("capture-pane", "-p")).stdout, { timeout: 60_000, interval: 300 });
  const started = await tmux("new", "-d", "-P", "-F", "#{pane_pid}", "-x", `${columns}`, "-y", `${rows}`, command);
  try {
    await use({
      sees: (wanted) => screen().toMatch(wanted),
      type: (text) => tmux("send-keys", "-l", "--", text),
      press: (...keys) => tmux("send-keys", ...keys),
    });
  } finally {
    await tmux("kill-server");
    // An agent writes to its HOME as it leaves.
    await expect.poll(() => existsSync(`/proc/${started.stdout.trim()}/cwd`), { timeout: 30_000 }).toBe(false);
  }
}
