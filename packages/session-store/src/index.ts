export { compareCopy } from "./copy/compare-copy.ts";
export {
  codeOf,
  describeCause,
  messageOf,
  SessionStoreError,
  type SessionStoreErrorCode,
  systemCode,
} from "./errors.ts";
export { readHeader } from "./layout/listing.ts";
export { bucketName, isFolder, parseSessionFileName, samePath, sessionFileName } from "./layout/paths.ts";
export { createMemoryLog, openLog } from "./log/open-log.ts";
export type { SessionLog } from "./log/session-log.ts";
export { platform } from "./platform/current.ts";
/** @internal */
export { pidExists } from "./platform/system.ts";
export { terminalId } from "./platform/terminal-id.ts";
export { type FileBytes, openBytes } from "./read/file-bytes.ts";
/** @internal */
export { isSettled, readHead, statOf, unlessFailing } from "./read/file-system.ts";
export { headerRemains } from "./read/header-remains.ts";
export { type ReadOptions, readSession, type SessionFile } from "./read/read-session.ts";
export type { SessionKey } from "./session-key.ts";
export {
  type CopyOptions,
  type CopyResult,
  type CopySource,
  SessionStore,
} from "./session-store.ts";
export { assertWritableVersion } from "./version.ts";
export { whileLocked } from "./write/lock.ts";
export { type RepairResult, repairSession } from "./write/repair.ts";
export { syncFolder, writeWholeFile } from "./write/staged-file.ts";
