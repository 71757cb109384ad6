import { platform } from "@baton/session-store";
import { onExit } from "signal-exit";

export interface RunOptions {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  signal?: AbortSignal;
  /** How long the program has to end by itself after an abort. */
  killAfterMs: number;
}

export interface RunResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/**
 * Undefined if the program is not installed. An abort ends the program with all that it started, and still gives what
 * it printed until then.
 */
export async function runProgram(program: string, args: string[], options: RunOptions): Promise<RunResult | undefined> {
  const { env, cwd, signal, killAfterMs } = options;
  const { execa } = await import("execa");
  if (signal?.aborted) return { ok: false, stdout: "", stderr: "" };
  const child = execa(program, args, {
    env,
    extendEnv: false,
    cwd,
    detached: platform.hasGroups,
    stdin: "ignore",
    stripFinalNewline: false,
    reject: false,
  });
  // execa's own `cancelSignal` and `cleanup` would reach only the program, and not its group.
  const kill = (): void => platform.signalGroup(child, "SIGKILL");
  let killer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    platform.signalGroup(child, "SIGTERM");
    killer = setTimeout(kill, killAfterMs);
  };
  const stopWatching = onExit(kill);
  signal?.addEventListener("abort", stop);
  const result = await child;
  signal?.removeEventListener("abort", stop);
  clearTimeout(killer);
  stopWatching();
  if (platform.wasMissing(program, result, env)) return undefined;
  if (result.cause) throw result.cause;
  return { ok: !result.failed, stdout: result.stdout, stderr: result.stderr };
}
