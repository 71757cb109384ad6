import type { BackupProblem, BackupReport, VerifyReport } from "@baton/session-archive";
import type { Progress } from "@baton/session-catalog";
import { SessionServiceError } from "../errors.ts";
import type { Service } from "../service.ts";
import { summaryOf } from "./archived-summary.ts";
import { chosenArchive, isDatabase, knownArchives, rememberArchive, withArchive } from "./archives.ts";

export interface ArchiveChoice {
  /** A folder or a `postgres://` URL. By default `<agentDir>/baton/archive`. */
  archive?: string;
  onProgress?(progress: Pick<Progress<unknown>, "done" | "total">): void;
}

export interface BackupOptions extends ArchiveChoice {
  /** Asked before the first backup to a database, whose other users can read what it holds. */
  confirmDatabase?(shown: string): Promise<boolean>;
}

export interface BackupResult extends BackupReport {
  /** Without any password. */
  archive: string;
}

/** Stores what is new in every agent's sessions. From then on, lists and searches take in that archive. */
export async function backUpSessions(service: Service, options: BackupOptions = {}): Promise<BackupResult> {
  const { onProgress } = options;
  const { location, shown } = await agreedArchive(service, options);
  return withArchive(location, { create: true }, async (archive) => {
    await rememberArchive(service, shown);
    const { backupSources, idOf } = await import("./backup-sources.ts");
    const items = await service.catalog.inventory({ onProgress });
    const unread: BackupProblem[] = [];
    const sources = backupSources(service, items, {
      onFailure: (item, reason) =>
        unread.push({ agent: item.agent, id: idOf(item), file: item.locator, kind: "unreadable", reason }),
    });
    const report = await archive.backUp(sources, {
      home: service.home,
      onProgress: ({ stored, unchanged, forgotten }) =>
        stored > 0 && onProgress?.({ done: stored + unchanged + forgotten, total: items.length }),
    });
    await service.archives.refresh(archive);
    return { archive: shown, ...report, problems: [...unread, ...report.problems] };
  });
}

export async function agreedArchive(service: Service, options: BackupOptions): ReturnType<typeof chosenArchive> {
  const chosen = await chosenArchive(service, options.archive);
  const isNewDatabase = !knownArchives(service).includes(chosen.shown) && isDatabase(chosen.shown);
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
  const report = await withArchive(location, {}, (archive) => archive.verify({ onProgress }));
  const damaged = report.damaged.map(({ summary = {}, ...session }) => ({
    ...session,
    title: summaryOf({ summary }).title,
  }));
  return { archive: shown, ...report, damaged };
}
