import { readFileSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";

/** A folder that is named for a release, as nvm, fnm, asdf, Volta, Homebrew and pnpm make them. */
const VERSIONED = /(?<=[/@])v?\d+\.\d+\.\d+[^/]*(?=\/)/g;

export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Where the launchers note how each job last went. */
export const runsFolder = (agentDir: string): string => join(agentDir, "baton", "runs");

/**
 * The start of a shell script, with two functions. `run ARGS` becomes `program`. An upgrade removes the folder in which a
 * version manager had Node, and Baton with it, so a file that is gone is looked for in the latest release beside it, then
 * on the PATH. `noted JOB ARGS` runs it, and keeps its status and errors for `lastRun`.
 */
export function launcherFunctions(program: readonly string[], agentDir: string): string {
  // Nothing starts if a file is not found: given an empty name, Node would wait for its input and run that.
  const assignments = program.map((word, at) => {
    if (!isAbsolute(word)) return `word${at}=${quoted(word)}`;
    const releases = word.split(VERSIONED).map(quoted).join("*");
    return `word${at}=$(locate ${quoted(word)} ${quoted(basename(word, ".js"))} ${releases}) || exit 127`;
  });
  return `runs=${quoted(runsFolder(agentDir))}
locate() {
  found=$1 name=$2
  shift 2
  [ -e "$found" ] || found=$(printf '%s\\n' "$@" | sort -V | tail -n 1)
  [ -e "$found" ] || found=$(command -v "$name") || { echo "$name is gone." >&2 && return 1; }
  printf %s "$found"
}
run() {
  ${assignments.join("\n  ")}
  exec ${program.map((_, at) => `"$word${at}"`).join(" ")} "$@"
}
noted() {
  job=$1
  shift
  { errors=$(run "$@" 2>&1 >&3); status=$?; } 3>&1
  (umask 077 && mkdir -p "$runs" && printf '%s\\n%s' "$status" "$errors" >"$runs/$job")
}
`;
}

export interface LastRun {
  time: Date;
  /** What it printed to stderr, if it failed. */
  failure?: string;
}

export function lastRun(agentDir: string, job: string): LastRun | undefined {
  const path = join(runsFolder(agentDir), job);
  const [status, ...errors] = unlessFailing(() => readFileSync(path, "utf8").split("\n")) ?? [];
  const time = statOf(path)?.mtime;
  if (!time || !status) return undefined;
  return {
    time,
    failure:
      status === "0"
        ? undefined
        : errors.join("\n") || (Number(status) > 128 ? "It was killed." : `It ended with status ${status}.`),
  };
}
