export { archiveProblem, failureOf, type KnownArchives } from "./archive-problems.ts";
export { ArchiveSource } from "./archive-source.ts";
export { archivedMarks, backUpMarks, MARKS, marksKey } from "./archived-marks.ts";
export { type BackupOutcome, backUp } from "./back-up.ts";
export { type DailyBackup, dailyStatus, planDailyBackup, removeDailyBackup } from "./daily-backup.ts";
export { SessionBackupError } from "./errors.ts";
/** @internal */
export { type LastRun, lastRun, launcherFunctions, quoted, runsFolder } from "./launcher.ts";
export {
  archivedKey,
  familyFinder,
  isArchived,
  type ListedState,
  locatorOf,
  sessionIdOf,
  withoutWriter,
  writerLocatorOf,
} from "./listed-state.ts";
export { withFamilies } from "./narrow-items.ts";
export { type OpenedState, withStates } from "./opened-states.ts";
/** @internal */
export { assertUnused, replaceAgentFile, setTimes } from "./replace-file.ts";
export { isInPlace, isWritten, type RestoredSession, type WorkApart } from "./restore-result.ts";
export { type RestoreStateOptions, restoreState } from "./restore-state.ts";
export { isNearDeletion } from "./retention.ts";
export { type StoredItem, storageIdOf } from "./storage-id.ts";
export { isDatabase, withArchive } from "./with-archive.ts";
export { isStoredFrom } from "./writer-tag.ts";
