import { type ChildProcess, spawn } from "node:child_process";
import { onExit } from "signal-exit";
import { isMissing, reasonOf, SessionShareError } from "./errors.ts";

export interface GhOptions {
  /** The environment for `gh`, with its PATH. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export interface GhResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

const PLAIN_OUTPUT = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  NO_COLOR: "1",
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
  DEBUG: undefined,
};
const HAS_GROUPS = process.platform !== "win32";
const KILL_AFTER_MS = 1000;

/** Runs `gh`. An abort ends it with all that it started, and still gives what it printed until then. */
export function runGh(args: string[], { env, signal }: GhOptions): Promise<GhResult> {
  if (signal?.aborted) return Promise.resolve({ ok: false, stdout: "", stderr: "" });
  return new Promise((resolve, reject) => {
    const child = spawn("gh", args, {
      env: { ...env, ...PLAIN_OUTPUT },
      stdio: ["ignore", "pipe", "pipe"],
      detached: HAS_GROUPS,
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
      });
    }
    let killer: NodeJS.Timeout | undefined;
    const stop = (): void => {
      end(child, "SIGTERM");
      killer = setTimeout(() => end(child, "SIGKILL"), KILL_AFTER_MS);
    };
    const stopWatching = onExit(() => end(child, "SIGKILL"));
    signal?.addEventListener("abort", stop);
    child.on("error", (cause) => reject(startError(cause)));
    child.on("close", (status) => {
      signal?.removeEventListener("abort", stop);
      clearTimeout(killer);
      stopWatching();
      resolve({ ok: status === 0, ...output });
    });
  });
}

export async function checkLogin(options: GhOptions): Promise<void> {
  if ((await runGh(["auth", "status"], options)).ok) return;
  // The status is a failure if any account is stale, even one that is not in use.
  if ((await runGh(["auth", "token"], options)).ok) return;
  throw loggedOut();
}

/** The error for a failed `gh` call. `action` is such as "create the gist". */
export function ghError(action: string, { stderr }: GhResult): SessionShareError {
  if (/auth refresh.* gist/.test(stderr)) {
    const message = `Cannot ${action}: gh's token lacks the gist scope. Run: gh auth refresh -s gist`;
    return new SessionShareError("gh-missing-scope", message);
  }
  if (/HTTP 401|gh auth login/.test(stderr)) return loggedOut();
  const reason = reasonOf(stderr.replace(/^- Creating gist.*$/m, "").replace(/^X (?:Failed to create gist: )?/m, ""));
  const message = `Cannot ${action}: ${reason || "gh gave no reason"}\nCheck gh auth status, then try again.`;
  return new SessionShareError("gh-failed", message);
}

function loggedOut(): SessionShareError {
  return new SessionShareError("gh-logged-out", "GitHub CLI (gh) is not logged in. Run: gh auth login");
}

function startError(cause: Error): SessionShareError {
  if (!isMissing(cause)) return new SessionShareError("gh-failed", `Cannot start gh: ${reasonOf(cause)}`, { cause });
  const message = "GitHub CLI (gh) is not installed. Get it from https://cli.github.com/";
  return new SessionShareError("gh-missing", message, { cause });
}

function end(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, signal);
    else child.kill(signal);
  } catch {
    // It has ended already.
  }
}
