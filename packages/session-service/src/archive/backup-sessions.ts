import type { VerifyReport } from "@baton/session-archive";
import { archivedMarks, type BackupOutcome, backUp, failureOf, isDatabase, withArchive } from "@baton/session-backup";
import type { Progress } from "@baton/session-catalog";
import { SessionServiceError } from "../errors.ts";
import { PARTS, placesOf, type Service } from "../service.ts";
import {
  type ChosenArchive,
  chosenArchive,
  knownArchives,
  rememberedArchives,
  withArchiveToWrite,
} from "./archives.ts";
import { exchangeMarks } from "./exchange-marks.ts";

export interface ArchiveChoice {
  /** A folder or a `postgres://` URL. By default `<agentDir>/baton/archive`. */
  archive?: string;
  onProgress?(progress: Pick<Progress<unknown>, "done" | "total">): void;
}

export interface BackupOptions extends ArchiveChoice {
  /** Asked before the first backup to a database, whose other users can read what it holds. */
  confirmDatabase?(shown: string): Promise<boolean>;
}

export interface BackupResult extends BackupOutcome {
  /** Without any password. */
  archive: string;
}

/** Stores what is new in every agent's sessions. From then on, lists and searches take in that archive. */
export async function backUpSessions(service: Service, options: BackupOptions = {}): Promise<BackupResult> {
  const { catalog, archives } = service[PARTS];
  const { onProgress } = options;
  return withArchiveToWrite(service, await agreedArchive(service, options), async (archive) => {
    archives.retrySilent();
    const snapshot = await catalog.sync({ onProgress: (done, total) => onProgress?.({ done, total }) });
    const { rows: items, problems: unseen } = snapshot.inventory();
    const stored = await archives.refresh(archive);
    const ofMarks = await exchangeMarks(service, archive);
    const outcome = await backUp(archive, items, {
      places: placesOf(service),
      agents: service.agents,
      stored,
      onProgress: (done) => onProgress?.({ done, total: items.length }),
    });
    // This archive has just answered, with a password that a list may lack, and damage in it has just been made good.
    const others = unseen.filter(({ place }) => place !== archive.location);
    // The index then knows the archive as it is now, should it be out of reach at the next list.
    if ((await archives.refresh(archive)) !== stored || others.length < unseen.length)
      await catalog.sync({ only: () => false });
    const problems = new Map([...outcome.problems, ...others, ...ofMarks].map((problem) => [problem.place, problem]));
    return { archive: archive.location, ...outcome, problems: [...problems.values()] };
  });
}

export async function agreedArchive(service: Service, options: BackupOptions): Promise<ChosenArchive> {
  const chosen = await chosenArchive(service, options.archive);
  const isNewDatabase = !rememberedArchives(service).includes(chosen.shown) && isDatabase(chosen.shown);
  if (isNewDatabase && (await options.confirmDatabase?.(chosen.shown)) === false) {
    throw new SessionServiceError("cancelled", "Backup cancelled");
  }
  return chosen;
}

export interface VerifyResult extends Omit<VerifyReport, "damaged"> {
  archive: string;
  damaged: (Omit<VerifyReport["damaged"][number], "summary"> & { title: string })[];
}

/** Reads a whole archive back, and names the sessions that cannot be. */
export async function verifyArchive(service: Service, options: ArchiveChoice = {}): Promise<VerifyResult> {
  const { location, shown } = await chosenArchive(service, options.archive);
  const onProgress = (done: number, total: number): void => options.onProgress?.({ done, total });
  const report = await withArchive(location, {}, async (archive) => {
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
