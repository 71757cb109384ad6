import { reasonOf, SessionShareError } from "./errors.ts";
import { type RunResult, runProgram } from "./run-program.ts";

export interface GhOptions {
  /** The environment for `gh`, with its PATH. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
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
const KILL_AFTER_MS = 1000;

export async function runGh(args: string[], { env, signal }: GhOptions): Promise<RunResult> {
  const options = { env: { ...env, ...PLAIN_OUTPUT }, signal, killAfterMs: KILL_AFTER_MS };
  const run = await runProgram("gh", args, options).catch((cause) => {
    throw new SessionShareError("gh-failed", `Cannot start gh: ${reasonOf(cause)}`, { cause });
  });
  if (run) return run;
  throw new SessionShareError("gh-missing", "GitHub CLI (gh) is not installed. Get it from https://cli.github.com/");
}

export async function checkLogin(options: GhOptions): Promise<void> {
  if ((await runGh(["auth", "status"], options)).ok) return;
  // The status is a failure if any account is stale, even one that is not in use.
  if ((await runGh(["auth", "token"], options)).ok) return;
  throw loggedOut();
}

/** The error for a failed `gh` call. `action` is such as "create the gist". */
export function ghError(action: string, { stderr }: RunResult): SessionShareError {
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
