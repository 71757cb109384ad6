import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SessionFilter } from "@baton/session-catalog";
import { SessionServiceError } from "../errors.ts";
import { defaultSource, type Service, userPath } from "../service.ts";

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
  /** A day such as `2026-03-01`, a time in ISO 8601, `today`, `yesterday`, or an age such as `12h`, `7d` or `3mo`. */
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

const HOUR_MS = 3_600_000;
const UNIT_HOURS = new Map(Object.entries({ m: 1 / 60, h: 1, d: 24, w: 7 * 24, mo: 30 * 24, y: 365 * 24 }));

export function sessionFilter(service: Service, filters: Filters): SessionFilter {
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
    project,
    starred,
    hidden,
  } = filters;
  if (here && (all || project)) throw badFilter("Other projects and only this folder exclude each other. Choose one.");
  return {
    ...(project
      ? { project: projectOf({ home: service.home, cwd }, project) }
      : all
        ? {}
        : here
          ? { cwd }
          : { project: cwd }),
    starred,
    hidden,
    source,
    since: since === undefined ? undefined : timeOf(since, 0),
    until: until === undefined ? undefined : timeOf(until, 1),
    model,
    gitBranch,
    pullRequest: pr === undefined ? undefined : pullRequestOf(String(pr)),
    file: file === undefined ? undefined : userPath({ home: service.home, cwd }, file),
  };
}

/** A day is the user's own, and gives its first moment, or that of the day `daysOn` later. */
function timeOf(text: string, daysOn: number): Date {
  const [, count, unit = ""] = /^(\d{1,4})([a-z]+)$/.exec(text) ?? [];
  const hours = UNIT_HOURS.get(unit);
  if (hours) return new Date(Date.now() - Number(count) * hours * HOUR_MS);

  const [, day, clock] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(text) ?? [];
  // Date takes 30 February for 2 March.
  const isReal = day !== undefined && new Date(day).toJSON()?.startsWith(day);
  const daysAgo = ["today", "yesterday"].indexOf(text);
  const time = daysAgo !== -1 ? new Date() : new Date(isReal ? `${day}T${clock ?? "12:00"}` : Number.NaN);
  if (Number.isNaN(+time))
    throw badFilter(`'${text}' is not a time. Give a day such as 2026-03-01, or an age such as 7d.`);
  return clock ? time : new Date(time.getFullYear(), time.getMonth(), time.getDate() - Math.max(daysAgo, 0) + daysOn);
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
