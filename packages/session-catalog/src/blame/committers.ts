import { fingerprint } from "../facts/fingerprint.ts";
import type { Placed } from "../lineage.ts";
import type { CatalogRow } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { GitCommit } from "./question.ts";

/** A call of a session that made a commit. */
export interface Committer {
  row: CatalogRow;
  session: number;
  position: number;
  entryId: string;
  time: number;
  /** The hash that git printed, or else the subject together with the time. */
  matchedBy: "hash" | "subject";
}

interface CommitCall extends Omit<Committer, "matchedBy"> {
  ended: number | null;
  hash: string | null;
  subject: number;
  sure: 0 | 1;
}

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
/** How far a commit's time may lie from its call's. Some commands outlive their call, and some agents note it late. */
const SLACK = 10 * MINUTE;
/** git's times are whole seconds. */
const ROUNDING = 1000;
/** How long after a commit it may be squashed into another. */
const LONGEST_REVIEW = 60 * DAY;
/** A shorter subject, such as "Fix lint", is given to many commits. */
const TELLING_SUBJECT = 20;
/** What a forge adds to the subjects that it squashes: a bullet before them, or the pull request's number. */
const SQUASH_MARKS = /^\s*(?:[*-] )?|(?: \([#!]\d+\))?\s*$/g;

/** Gives the sessions that made a commit, or the commits that it was squashed from. `sessions` are by seniority. */
export function committerFinder(
  database: Database,
  sessions: Map<number, Placed>,
  project: string | undefined,
): (commit: GitCommit) => Committer[] {
  let calls: CommitCall[] | undefined;
  return (commit) => {
    calls ??= storedCalls(database, sessions);
    const byHash = calls.filter(({ hash }) => hash && commit.hash.startsWith(hash));
    const bySubject = [...withSubjectOf(commit, calls, project), ...squashedInto(commit, calls, project)];
    const found = new Map<CatalogRow, Committer>();
    for (const call of [...byHash, ...bySubject]) {
      if (!found.has(call.row)) found.set(call.row, { ...call, matchedBy: byHash.includes(call) ? "hash" : "subject" });
    }
    return [...found.values()];
  };
}

/** The call that first made a commit which has another hash by now, or for which git printed none. */
function withSubjectOf({ hash, subject, authored }: GitCommit, calls: CommitCall[], project?: string): CommitCall[] {
  const key = fingerprint(subject);
  const isTelling = subject.length >= TELLING_SUBJECT;
  const distance = ({ time, ended }: CommitCall): number =>
    Math.max(time - authored, authored - (ended ?? time + SLACK), 0);
  const isNear = (call: CommitCall): boolean => {
    const signs = Number(call.row.project === project) + Number(isTelling);
    return signs > 0 && distance(call) <= (!call.sure ? ROUNDING : signs === 1 ? SLACK : DAY);
  };
  return calls
    .filter((call) => call.subject === key && (isNear(call) || (!!call.hash && hash.startsWith(call.hash))))
    .sort((a, b) => distance(a) - distance(b) || Number(b.row.project === project) - Number(a.row.project === project))
    .slice(0, 1);
}

/** A squash keeps the subjects as lines of its message. Each stands for the last commit that had it. */
function squashedInto({ subject, body, committed }: GitCommit, calls: CommitCall[], project?: string): CommitCall[] {
  const lines = [subject, ...body.split("\n")].map((line) => line.replace(SQUASH_MARKS, ""));
  const keys = new Set(lines.filter((line) => line !== subject && line.length >= TELLING_SUBJECT).map(fingerprint));
  const found = calls
    .filter(({ subject, sure, row }) => keys.has(subject) && sure && row.project === project)
    .filter(({ time }) => time <= committed + SLACK && time >= committed - LONGEST_REVIEW)
    .sort((a, b) => a.time - b.time);
  return [...new Map(found.map((call) => [call.subject, call])).values()];
}

/** A call that a fork repeats is the earlier session's. */
function storedCalls(database: Database, sessions: Map<number, Placed>): CommitCall[] {
  const sql = `SELECT json_group_array(json_object('session', session, 'position', position, 'entryId', entry,
    'call', call, 'time', time, 'ended', ended, 'hash', hash, 'subject', subject, 'sure', sure)) FROM commits`;
  const stored = database
    .json<(Omit<CommitCall, "row"> & { call: number })[]>(sql)
    .flatMap((call) => {
      const placed = sessions.get(call.session);
      return placed ? { ...call, ...placed } : [];
    })
    .sort((a, b) => a.seniority - b.seniority);
  const makers = new Map(stored.toReversed().map(({ call, session }) => [call, session]));
  return stored.filter(({ call, session }) => makers.get(call) === session);
}
