import type { VerifyReport } from "@baton/session-archive";
import { archivedMarks, type BackupOutcome, backUp, failureOf, withArchive, withFamilies } from "@baton/session-backup";
import { PARTS, placesOf, type Service } from "../service.ts";
import {
  archiveAccess,
  chosenArchive,
  clearFilesIn,
  knownArchives,
  type WriteChoice,
  withArchiveToWrite,
} from "./archives.ts";
import { type BackupScope, sessionsInScope } from "./backup-scope.ts";
import { exchangeMarks } from "./exchange-marks.ts";

export interface ArchiveChoice extends Pick<WriteChoice, "onProgress"> {
  /** A folder or a `postgres://` URL. By default `<agentDir>/baton/archive`. */
  archive?: string;
}

export type BackupOptions = ArchiveChoice & WriteChoice & BackupScope;

export interface BackupResult extends BackupOutcome {
  /** Without any password. */
  archive: string;
  encrypted: boolean;
}

/** Stores what is new in every agent's sessions, or in those chosen. From then on, lists take in that archive. */
export async function backUpSessions(service: Service, options: BackupOptions = {}): Promise<BackupResult> {
  const { catalog, archives } = service[PARTS];
  const { onProgress } = options;
  const chosen = await chosenArchive(service, options.archive);
  archives.retrySilent();
  // First, so that a mistyped REF or filter makes no archive.
  const scope = await sessionsInScope(service, options);
  return withArchiveToWrite(service, chosen, options, async (archive) => {
    const snapshot = await catalog.sync({ onProgress: (done, total) => onProgress?.({ done, total }) });
    const { rows: items, problems: unseen } = snapshot.inventory();
    const only = scope && (await withFamilies(items, scope.ids, service.agents));
    const stored = await archives.refresh(archive);
    const ofMarks = await exchangeMarks(service, archive, scope?.ids);
    const outcome = await backUp(archive, items, {
      places: placesOf(service),
      agents: service.agents,
      stored,
      only,
      onProgress: (done) => onProgress?.({ done, total: only?.size ?? items.length }),
    });
    // This archive has just answered, with a password that a list may lack, and damage in it has just been made good.
    const isThis = ({ place }: { place: string }): boolean => place === archive.location;
    // The index then knows the archive as it is now, should it be out of reach at the next list.
    if ((await archives.refresh(archive)) !== stored || unseen.some(isThis)) await catalog.sync({ only: () => false });
    const others = (scope?.problems ?? unseen).filter((problem) => !isThis(problem));
    const all = [...outcome.problems, ...others, ...ofMarks, ...(await clearFilesIn(archive))];
    const problems = [...new Map(all.map((problem) => [problem.place, problem])).values()];
    return { archive: archive.location, encrypted: (await archive.encryption()) !== "none", ...outcome, problems };
  });
}

export interface VerifyResult extends Omit<VerifyReport, "damaged"> {
  archive: string;
  damaged: (Omit<VerifyReport["damaged"][number], "summary"> & { title: string })[];
}

/** Reads a whole archive back, and names the sessions that cannot be. */
export async function verifyArchive(service: Service, options: ArchiveChoice = {}): Promise<VerifyResult> {
  const { location, shown } = await chosenArchive(service, options.archive);
  const onProgress = (done: number, total: number): void => options.onProgress?.({ done, total });
  const report = await withArchive(location, archiveAccess(service), async (archive) => {
    const found = await archive.verify({ onProgress });
    return { ...found, sessions: found.sessions - (await archivedMarks(archive)).length };
  }).catch((error) => {
    throw failureOf(knownArchives(service), shown, error);
  });
  const damaged = report.damaged.map(({ summary = {}, ...session }) => ({
    ...session,
    title: typeof summary.title === "string" ? summary.title : "",
  }));
  return { archive: shown, ...report, damaged };
}
