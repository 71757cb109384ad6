import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { SIGNALS } from "./signals.ts";

/** Time enough for a signal that was sent to a whole process group to have ended the witness. */
const WITNESS_MS = 100;

/** Gives the terminal to each command in turn. Baton ends with the status of the first that fails. */
export async function runInTerminal(commands: readonly string[][], cwd: string): Promise<void> {
  for (const words of commands) {
    process.exitCode = await run(words, cwd);
    if (process.exitCode !== 0) return;
  }
}

/** The status that a shell would give. Baton stays until the program has ended, whatever signal comes. */
async function run([program = "", ...args]: string[], cwd: string): Promise<number> {
  // First, so that no signal finds the program running and Baton unguarded.
  const stopRelaying = relaySignals((signal): boolean => child.kill(signal));
  const child = execa(program, args, {
    cwd,
    env: { PWD: cwd },
    stdio: "inherit",
    reject: false,
    cleanup: false,
    forceKillAfterDelay: false,
  });
  const { exitCode, signal, cause } = await child.finally(stopRelaying);
  if (signal) return 128 + constants.signals[signal];
  if (exitCode === undefined) throw cause;
  return exitCode;
}

/**
 * Passes on the signals that were sent to Baton alone. Ctrl+C goes to the whole process group, and an agent takes a
 * second one as the order to quit. Node does not say who sent a signal, so an idle `cat` in the group is the witness.
 */
function relaySignals(send: (signal: NodeJS.Signals) => boolean): () => void {
  if (process.platform === "win32") {
    const ignore = (): void => {};
    process.on("SIGINT", ignore);
    return () => process.off("SIGINT", ignore);
  }
  const summon = () => execa("cat", { stdout: "ignore", stderr: "ignore", reject: false, cleanup: false });
  let witness = summon();
  let isOver = false;
  const relay = async (signal: NodeJS.Signals): Promise<void> => {
    const asked = witness;
    const ended = await Promise.race([asked, sleep(WITNESS_MS)]);
    if (isOver) return;
    if (ended && asked === witness) witness = summon();
    if (ended?.signal !== signal) send(signal);
  };
  for (const signal of SIGNALS) process.on(signal, relay);
  return () => {
    isOver = true;
    witness.kill();
    for (const signal of SIGNALS) process.off(signal, relay);
  };
}
