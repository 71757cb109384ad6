import type { OpenArchiveOptions } from "@baton/session-archive";
import { describeProblem, problemAt, problemUnlessAbsent, type SourceProblem } from "@baton/session-import";
import { codeOf, messageOf, platform } from "@baton/session-store";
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
  /** The keys, passphrase and environment to open them with. A list never lets it ask. */
  access?(mayAsk: boolean): OpenArchiveOptions;
}

/** The problem that a failure to open or read an archive is, if it is one. */
export function archiveProblem(known: KnownArchives, place: string, error: unknown): SourceProblem | undefined {
  const isAbsent = codeOf(error) === "no-archive";
  if (isAbsent && place === known.byDefault) return problemUnlessAbsent(place);
  if (codeOf(error) === "needs-passphrase" || codeOf(error) === "wrong-passphrase") {
    const cause = codeOf(error) === "wrong-passphrase" ? "the passphrase is wrong" : "its key is not on this machine";
    const remedy = `Give its passphrase once: baton backup --verify --to ${platform.shellWord(place)}`;
    return { place, cause: `it is encrypted, and ${cause}`, remedy };
  }
  if (codeOf(error) === "bad-marker") {
    const [cause = "", remedy = "Restore it from a copy."] = messageOf(error).split("\n");
    return { place, cause: cause.replace(`The archive at ${place}`, "it"), remedy };
  }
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
