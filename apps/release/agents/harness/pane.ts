import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import type { Machine } from "./machine.ts";

const PATIENCE = { timeout: 60_000, interval: 300 };

export interface Pane {
  screen(): Promise<string>;
  /** Waits for text on the screen. */
  sees(wanted: string | RegExp): Promise<void>;
  /** Waits until the text has left the screen. */
  losesSightOf(text: string): Promise<void>;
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
  const screen = async (): Promise<string> => (await tmux("capture-pane", "-p")).stdout;
  const started = await tmux("new", "-d", "-P", "-F", "#{pane_pid}", "-x", `${columns}`, "-y", `${rows}`, command);
  try {
    await use({
      screen,
      sees: (wanted) => vi.waitFor(async () => expect(await screen()).toMatch(wanted), PATIENCE),
      losesSightOf: (text) => vi.waitFor(async () => expect(await screen()).not.toContain(text), PATIENCE),
      type: (text) => tmux("send-keys", "-l", "--", text),
      press: (...keys) => tmux("send-keys", ...keys),
    });
  } catch (cause) {
    throw new Error(`The terminal showed:\n${await screen()}`, { cause });
  } finally {
    await tmux("kill-server");
    // An agent writes to its HOME as it leaves.
    await vi.waitUntil(() => !isAnyRunningIn(started.stdout.trim()), PATIENCE);
  }
}

/** Whether a process of that terminal session is left. A zombie has no folder. */
function isAnyRunningIn(session: string): boolean {
  return readdirSync("/proc").some((pid) => {
    try {
      const [, , , own] = readFileSync(`/proc/${pid}/stat`, "utf8")
        .replace(/^.*\) /s, "")
        .split(" ");
      return own === session && existsSync(`/proc/${pid}/cwd`);
    } catch {
      return false;
    }
  });
}
