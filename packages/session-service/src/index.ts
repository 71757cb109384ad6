export type { PassphraseRequest } from "@baton/session-archive";
export { isInPlace, isWritten, type RestoredSession } from "@baton/session-backup";
export {
  type BackupOptions,
  type BackupResult,
  backUpSessions,
  type VerifyResult,
  verifyArchive,
} from "./archive/backup-sessions.ts";
export { type Backup, backupOf, sessionsNearDeletion } from "./archive/backup-status.ts";
export { type Deleted, deleteSession } from "./archive/delete-session.ts";
export { type ForgetOptions, forgetSession } from "./archive/forget-session.ts";
export type { ForgetPlan } from "./archive/plan-forgetting.ts";
export { archivedStates, type RestoreOptions, restoreSessions } from "./archive/restore-sessions.ts";
export { type BackupSchedule, planBackupSchedule, removeBackupSchedule } from "./archive/schedule-backup.ts";
export {
  type Blame,
  type BlameOptions,
  type BlameRow,
  type BlameSubject,
  blameLines,
  blameSubject,
} from "./blame/blame-lines.ts";
export { type CheckResult, checkSession } from "./check-session.ts";
export { describeSession, type SessionDescription, sessionStamp } from "./describe-session.ts";
export { diagnose } from "./doctor/diagnose.ts";
export type { Finding } from "./doctor/finding.ts";
export { SessionServiceError, type SessionServiceErrorCode } from "./errors.ts";
export type { ExportFormat } from "./export/destination.ts";
export { dumpSession } from "./export/dump-session.ts";
export { type Exported, type ExportOptions, exportSession } from "./export/export-session.ts";
export { exportSite, type SiteIndex, type SiteSession } from "./export/export-site.ts";
/** @internal */
export { CHOOSABLE, filterChoices } from "./find/filter-choices.ts";
export { type FindOptions, findSessions, listSessions, syncSessions } from "./find/list-sessions.ts";
export { type Relinked, relinkFolder } from "./find/relink-folder.ts";
export { listByFileTime, type SearchSessionsOptions, searchSessions } from "./find/search-sessions.ts";
export { type Place, type PlaceOptions, selectPlace } from "./find/select-place.ts";
export { type Filters, sessionFilter } from "./find/session-filter.ts";
export { type FinderStatus, SessionFinder } from "./find/session-finder.ts";
export { type HandedOff, type HandOffOptions, handOff, handoffTargets } from "./hand-off.ts";
export { briefAfterCompaction } from "./hooks/after-compaction.ts";
export { afterTurn } from "./hooks/after-turn.ts";
export { markSession } from "./mark-session.ts";
export { findProgram } from "./programs.ts";
export { type ReadRequest, Recall } from "./recall/recall.ts";
export { type LiveSession, withSession, withSessionAt } from "./refs/open-ref.ts";
export { locateSession, type Ref } from "./refs/resolve-ref.ts";
export { repairStoredSession } from "./repair-session.ts";
export { type CatchUpOptions, type CaughtUp, catchUp } from "./resume/catch-up.ts";
export { findLastSession, type LastSession } from "./resume/last-session.ts";
export { type PlanResumeOptions, planResume, type ResumePlan } from "./resume/plan-resume.ts";
export {
  importSession,
  type ResumeOptions,
  type ResumeQuestions,
  resumeSession,
  type SessionOpener,
} from "./resume/resume-session.ts";
export { applyScrub, type ScrubResult } from "./scrub/apply-scrub.ts";
export { planScrub, type ScrubChange, type ScrubOptions, type ScrubPlan } from "./scrub/plan-scrub.ts";
export {
  findStoredSecrets,
  type SecretScan,
  type SecretScanOptions,
} from "./secrets/find-secrets.ts";
export type { StoredSecret } from "./secrets/group-secrets.ts";
export { createService, type Notice, ownerOf, type Service, type ServiceOptions, userPath } from "./service.ts";
export { readSettings, type Settings, updateSettings } from "./settings.ts";
export { planSetup, type SetupChange, type SetupOptions, type SetupPlan } from "./setup/plan-setup.ts";
export { type PlanShareOptions, plannedPage, planShare, type SharePlan, sendShare } from "./share/plan-share.ts";
export { type ShareResult, type ShareSessionOptions, shareSession } from "./share/share-session.ts";
export { findShares, unshareSession } from "./share/unshare-session.ts";
export { initTeam, joinTeam, leaveTeam } from "./team/memberships.ts";
export { type PlannedSession, type PushOptions, type PushPlan, planTeamPush, sendTeamPush } from "./team/plan-push.ts";
export { withdrawFromTeam } from "./team/take-back.ts";
export { fetchTeam, type TeamStatus, withTeam } from "./team/with-team.ts";
export { estimateCost } from "./usage/prices.ts";
export { reportUsage, type UsageOptions } from "./usage/report-usage.ts";
export { USAGE_GROUPS, type UsageReport, type UsageRow } from "./usage/usage-report.ts";
/** @internal */
export { usageReporter } from "./usage/usage-reporter.ts";
export { type Outgoing, type OutgoingText, withMaskedSession } from "./way-out/way-out.ts";
