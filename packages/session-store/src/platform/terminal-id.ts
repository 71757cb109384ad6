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
