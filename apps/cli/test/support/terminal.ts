import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchDir } from "@baton/test-support";
import { expect, onTestFinished } from "vitest";
import { isRunning } from "../../../../packages/session-agent/test/mock-model.ts";
import { batonBin } from "./sandbox.ts";

const PATIENCE = { timeout: 30_000, interval: 40 };

/** Runs Baton, then shows its exit status and the terminal's modes, and runs it again with each line typed as more flags. */
const WRAPPER = `trap : INT; while :; do
  sh -c 'echo $$ > "$0"; exec "$@"' "$0" "$@" $more; status=$?
  stty -a | tr ' ' '\\n' | grep -E '^-?(icanon|echo)$' | xargs; echo "Exit: $status"
  read more || exit; printf '\\033[H\\033[2J'
done`;

export const eventually = (read) => expect.poll(read, PATIENCE);

/** Baton in a pane of a tmux server of its own, which ends with the test. */
export async function terminal(
  box,
  args = [],
  { columns = 100, rows = 40, env = {}, cwd = box.cwd, redirect = "" } = {},
) {
  const folder = scratchDir();
  const [socket, rawFile, pidFile, config] = ["socket", "raw", "pid", "config"].map((name) => join(folder, name));
  box.write(config, "set -g set-clipboard on\nset -g status off\n");
  const options = { env: { ...box.env, SHELL: "/bin/sh", ...env } };
  const tmux = async (...words) => (await promisify(execFile)("tmux", ["-u", "-S", socket, ...words], options)).stdout;
  const pid = () => Number(readFileSync(pidFile, "utf8"));
  const size = ["-x", String(columns), "-y", String(rows)];
  const program = [
    "sh",
    "-c",
    WRAPPER.replace("$more;", () => `$more ${redirect};`),
    pidFile,
    process.execPath,
    batonBin,
    ...args,
  ];
  await tmux("-f", config, "new", "-d", ...size, "-c", cwd, ...program, ";", "pipe-pane", `cat > '${rawFile}'`);
  onTestFinished(async () => {
    await tmux("kill-server").catch(() => {});
    // Baton writes to its scratch folder as it leaves.
    await eventually(() => isRunning(pid())).toBe(false);
  });

  const screen = () => tmux("capture-pane", "-p");
  const check = (assertion, wanted) =>
    typeof wanted === "string" ? assertion.toContain(wanted) : assertion.toMatch(wanted);
  const pane = {
    tmux,
    pid,
    screen,
    /** The screen and all that has scrolled off it. */
    history: () => tmux("capture-pane", "-p", "-S", "-"),
    /** Every byte that the terminal was sent. */
    raw: () => (existsSync(rawFile) ? readFileSync(rawFile, "utf8") : ""),
    /** Waits for text on the screen, and returns the screen. */
    async sees(wanted) {
      let last = "";
      await check(
        eventually(async () => (last = await screen())),
        wanted,
      );
      return last;
    },
    losesSightOf: (wanted) => check(eventually(screen).not, wanted),
    type: (text) => tmux("send-keys", "-l", "--", text),
    press: (...keys) => tmux("send-keys", ...keys),
    enter: (text) => pane.type(`${text}\r`),
    /** After `exits`: starts Baton again in the same terminal. */
    runAgain: (flags) => pane.enter(flags.join(" ")),
    /** Waits for the editor, which has the footer's cost under it. */
    ready: () => pane.sees(/ · (≥?\$\d|cost unknown)/),
    /** Waits until Baton has ended and the terminal is as it was before. */
    async exits(status = 0) {
      const last = await pane.sees(/Exit: \d+/);
      expect(last).toContain(`icanon echo\nExit: ${status}\n`);
      expect(await tmux("display", "-p", "#{cursor_flag} #{alternate_on}")).toBe("1 0\n");
      await eventually(pane.raw).toContain("Exit: ");
      expect(pane.raw().lastIndexOf("\x1b[?2004l")).toBeGreaterThanOrEqual(pane.raw().lastIndexOf("\x1b[?2004h"));
      return last;
    },
  };
  return pane;
}

/** Matches the editor when it holds exactly `text`. */
export const editorWith = (text) => new RegExp(`──\\n${text} *\\n──`);
