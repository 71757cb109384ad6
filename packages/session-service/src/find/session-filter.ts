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
}

export async function sessionFilter(service: Service, filters: Filters): Promise<SessionFilter> {
  const {
    cwd = service.cwd,
    all,
    here,
    source = defaultSource(service),
    since,
    until,
    model,
    gitBranch,
    pr,
    file,
  } = filters;
  if (all && here) throw badFilter("Every project and only this folder exclude each other. Choose one.");
  return {
    ...(all ? {} : here ? { cwd } : { project: cwd }),
    source,
    since: since === undefined ? undefined : await timeOf(since, "start"),
    until: until === undefined ? undefined : await timeOf(until, "end"),
    model,
    gitBranch,
    pullRequest: pr === undefined ? undefined : pullRequestOf(String(pr)),
    file: file === undefined ? undefined : userPath({ home: service.home, cwd }, file),
  };
}

function pullRequestOf(text: string): number {
  const number = /^(?:#?|\S+\/pull\/)(\d{1,9})(?:\/\S*)?$/.exec(text)?.[1];
  if (!number) throw badFilter(`'${text}' is not a pull request. Give its number.`);
  return Number(number);
}

const badFilter = (message: string): SessionServiceError => new SessionServiceError("bad-options", message);
