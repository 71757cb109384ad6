export type { Encryption, PassphraseRequest } from "./access.ts";
export { type Archive, type OpenArchiveOptions, openArchive } from "./archive.ts";
export type { BackupReport } from "./backup/back-up.ts";
export type { SourceFile, SourceSession } from "./backup/source.ts";
export type { BackupProblem } from "./backup/store-session.ts";
/** @internal */
export { connectPostgres } from "./connect-postgres.ts";
export { SessionArchiveError, type SessionArchiveErrorCode } from "./errors.ts";
export { parseLocation } from "./location.ts";
export type { SessionKey } from "./names.ts";
export type { RestoreOutcome } from "./restore-file.ts";
export type { StateChange } from "./rewrite.ts";
export type { DailyJob, ScheduleHost, SchedulePlan } from "./schedule/daily-job.ts";
export { hasSchedule, planSchedule, removeSchedule } from "./schedule/schedule.ts";
export type { SessionState, StoredFile } from "./states/session-state.ts";
export type { VerifyReport } from "./verify.ts";
