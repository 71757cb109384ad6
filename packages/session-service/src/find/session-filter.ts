import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SessionFilter } from "@baton/session-catalog";
import { SessionServiceError } from "../errors.ts";
import { defaultSource, type Service, userPath } from "../service.ts";
import { timeOf } from "./time-of.ts";

/** Which sessions to look at, as a user types it. By default those of the project that `cwd` is in. */
export interface Filters {
  /** By default the service's. */
  cwd?: string;
  /** Every project. */
  all?: boolean;
  /** Only the folder itself, without the repository's other folders and worktrees. */
  here?: boolean;
  /** Another project: `owner/name`, a name that only one has, or any of its folders. */
  project?: string;
  starred?: boolean;
  /** True selects the hidden sessions, and "too" takes them in with the others. */
  hidden?: boolean | "too";
  source?: string;
  /** A day such as `2026-03-01`, a time in ISO 8601, an age such as `7d`, or words such as `monday` or `3 days ago`. */
  since?: string;
  /** As `since`. A day counts to its end. */
  until?: string;
  model?: string;
  gitBranch?: string;
  /** A pull request's number, with or without `#`, or its URL. */
  pr?: string | number;
  /** A file that the session changed. */
  file?: string;
  /** @internal For a host with no folder of its own: `project` and `file` are as lists show them, not paths from `cwd`. */
  fromAnywhere?: boolean;
}

export function sessionFilter(service: Service, filters: Filters): SessionFilter {
  const { cwd = service.cwd, all, here, project, file, fromAnywhere } = filters;
  const { source = defaultSource(service), since, until, model, gitBranch, pr, starred, hidden } = filters;
  if (here && (all || project)) throw badFilter("Other projects and only this folder exclude each other. Choose one.");
  const from = { home: service.home, cwd };
  const pathOf = (text: string): string => (fromAnywhere && !/^[/~]/.test(text) ? text : userPath(from, text));
  const named = project && (fromAnywhere ? { listedAs: pathOf(project) } : { project: projectOf(from, project) });
  return {
    ...(named || (all ? {} : here ? { cwd } : { project: cwd })),
    starred,
    hidden,
    source,
    since: since === undefined ? undefined : timeOf(since, "start"),
    until: until === undefined ? undefined : timeOf(until, "end"),
    model,
    gitBranch,
    pullRequest: pr === undefined ? undefined : pullRequestOf(String(pr)),
    file: file === undefined ? undefined : pathOf(file),
  };
}

/** A name stays as it is. A folder that is there, or what can only be a path, becomes an absolute one. */
function projectOf(from: { home: string; cwd: string }, text: string): string {
  const path = userPath(from, text);
  return /^[/~]|^\.\.?([/\\]|$)/.test(text) || existsSync(join(path, ".git")) ? path : text;
}

function pullRequestOf(text: string): number {
  const number = /^(?:#?|\S+\/pull\/)(\d{1,9})(?:\/\S*)?$/.exec(text)?.[1];
  if (!number) throw badFilter(`'${text}' is not a pull request. Give its number.`);
  return Number(number);
}

const badFilter = (message: string): SessionServiceError => new SessionServiceError("bad-options", message);
