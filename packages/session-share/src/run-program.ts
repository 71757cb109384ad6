import { type ChildProcess, spawn } from "node:child_process";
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

const HAS_GROUPS = process.platform !== "win32";

/** An abort ends the program with all that it started, and still gives what it printed until then. */
export function runProgram(program: string, args: string[], options: RunOptions): Promise<RunResult> {
  const { env, cwd, signal, killAfterMs } = options;
  if (signal?.aborted) return Promise.resolve({ ok: false, stdout: "", stderr: "" });
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env, cwd, stdio: ["ignore", "pipe", "pipe"], detached: HAS_GROUPS });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
      });
    }
    let killer: NodeJS.Timeout | undefined;
    const stop = (): void => {
      end(child, "SIGTERM");
      killer = setTimeout(() => end(child, "SIGKILL"), killAfterMs);
    };
    const stopWatching = onExit(() => end(child, "SIGKILL"));
    signal?.addEventListener("abort", stop);
    child.on("error", reject);
    child.on("close", (status) => {
      signal?.removeEventListener("abort", stop);
      clearTimeout(killer);
      stopWatching();
      resolve({ ok: status === 0, ...output });
    });
  });
}

function end(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, signal);
    else child.kill(signal);
  } catch {
    // It has ended already.
  }
}
