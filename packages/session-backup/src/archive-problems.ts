import { describeProblem, problemAt, problemUnlessAbsent, type SourceProblem } from "@baton/session-import";
import { codeOf } from "@baton/session-store";
import { SessionBackupError } from "./errors.ts";
import { isDatabase } from "./with-archive.ts";

/** The archives that a machine knows. */
export interface KnownArchives {
  /** It is made by the first backup, and so need not be there. */
  byDefault: string;
  /** Those that it has backed up to, or why they cannot be told. None has a password in it. */
  remembered(): string[] | SourceProblem;
  /** Where a user takes one off that list. */
  listedIn: string;
}

/** The problem that a failure to open or read an archive is, if it is one. */
export function archiveProblem(known: KnownArchives, place: string, error: unknown): SourceProblem | undefined {
  const isAbsent = codeOf(error) === "no-archive";
  if (isAbsent && place === known.byDefault) return problemUnlessAbsent(place);
  const first = isDatabase(place) ? "Check the connection" : "Connect its disk";
  const remedy = `${first}. If it is gone for good, remove it from "archives" in ${known.listedIn}`;
  const problem = problemAt(place, error);
  if (isAbsent) return { place, cause: "the archive is not there", remedy };
  return isDatabase(place) ? { ...problem, remedy } : problem;
}

/** What to throw for the one archive that was asked for. No backup makes a remembered one anew, so none is advised. */
export function failureOf(known: KnownArchives, place: string, error: unknown): unknown {
  const remembered = known.remembered();
  const isAway = codeOf(error) === "no-archive" && Array.isArray(remembered) && remembered.includes(place);
  const problem = isAway && archiveProblem(known, place, error);
  return problem ? new SessionBackupError("out-of-reach", describeProblem(problem), { cause: error }) : error;
}

export const damagedStates = (place: string, count: number): SourceProblem => ({
  place,
  cause: `the records of ${count} of its sessions are damaged`,
  remedy: "A backup stores again those whose originals are still there. baton backup --verify names the damaged files.",
});
