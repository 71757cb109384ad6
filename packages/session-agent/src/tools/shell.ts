import { existsSync } from "node:fs";
import { platform } from "@baton/session-store";
import { messageOf, SessionAgentError } from "../errors.ts";
import { type Captured, CapturedOutput } from "./captured-output.ts";
import type { ToolContext } from "./tool.ts";

/** How long a command has to clean up after SIGTERM. */
const GRACE_MS = 1000;
/** How long to read on after the shell has exited, since a background job may hold its pipes for ever. */
const DRAIN_MS = 200;

export interface ShellResult extends Captured {
  /** Undefined if a signal ended the command. */
  exitCode: number | undefined;
  cancelled: boolean;
}

/** Runs a command in a process group of its own, which the signal ends as a whole. */
export async function runCommand(command: string, context: Omit<ToolContext, "callId">): Promise<ShellResult> {
  const { cwd, env, signal, artifactsDir, onOutput } = context;
  const { execa } = await import("execa");
  const output = new CapturedOutput(artifactsDir, "bash");
  const child = execa(command, {
    cwd,
    env,
    extendEnv: false,
    shell: platform.shell(env),
    detached: platform.hasGroups,
    stdin: "ignore",
    buffer: false,
    reject: false,
  });
  const take = (text: string): void => {
    output.add(text);
    onOutput(text);
  };
  const pipes = [child.stdout, child.stderr];
  for (const pipe of pipes) pipe.setEncoding("utf8").on("data", take);

  let timer: NodeJS.Timeout | undefined;
  let stop = (): void => {};
  try {
    await new Promise<unknown>((resolve, reject) => {
      stop = () => {
        platform.signalGroup(child, "SIGTERM");
        clearTimeout(timer);
        timer = setTimeout(resolve, GRACE_MS);
      };
      child.then(({ cause }) => (cause ? reject(cause) : resolve(undefined)));
      // The immediate lets output that is already in the pipes be read, however late the timer fires.
      child.on("exit", () => (timer ??= setTimeout(() => setImmediate(resolve, undefined), DRAIN_MS)));
      if (signal.aborted) stop();
      else signal.addEventListener("abort", stop);
    });
  } catch (cause) {
    const why = existsSync(cwd) ? messageOf(cause) : `the folder ${cwd} is gone`;
    throw new SessionAgentError("shell-failed", `Cannot run the command: ${why}`, { cause });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
    if (signal.aborted) platform.signalGroup(child, "SIGKILL");
    // A background job keeps its pipes, or its next write would kill it, but they no longer keep this process alive.
    for (const pipe of pipes) (pipe.off("data", take).resume() as { unref?(): void }).unref?.();
  }
  return { ...output.finish(), exitCode: child.exitCode ?? undefined, cancelled: signal.aborted };
}
