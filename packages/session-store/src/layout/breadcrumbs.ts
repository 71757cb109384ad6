import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The session that a terminal last worked in. */
export interface Breadcrumb {
  cwd: string;
  sessionFile: string;
}

const TERMINAL_VARIABLES = [
  ["kitty", "KITTY_WINDOW_ID"],
  ["tmux", "TMUX_PANE"],
  ["apple", "TERM_SESSION_ID"],
  ["wt", "WT_SESSION"],
] as const;

/** xcsh's name for a terminal: from the path of stdin's TTY if it has one, else from the emulator's variables. */
export function terminalId(ttyPath: string | undefined, env: Record<string, string | undefined>): string | undefined {
  if (ttyPath?.startsWith("/dev/")) return ttyPath.slice("/dev/".length).replaceAll("/", "-");
  const found = TERMINAL_VARIABLES.find(([, name]) => env[name]);
  return found && `${found[0]}-${env[found[1]]}`;
}

export function breadcrumbPath(agentDir: string, terminal: string): string {
  return join(agentDir, "terminal-sessions", terminal.replace(/[/\\\0]|^\./g, "-"));
}

export function readBreadcrumb(path: string): Breadcrumb | undefined {
  try {
    const [cwd, sessionFile] = readFileSync(path, "utf8").split(/\r?\n/);
    return cwd && sessionFile ? { cwd, sessionFile } : undefined;
  } catch {
    return undefined;
  }
}

export function writeBreadcrumb(path: string, { cwd, sessionFile }: Breadcrumb): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, `${cwd}\n${sessionFile}\n`, { mode: 0o600 });
  } catch {
    // Without it, continuing falls back to the project's latest session.
  }
}
