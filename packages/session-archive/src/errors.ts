import { codeOf, SessionStoreError } from "@baton/session-store";

export type SessionArchiveErrorCode =
  | "invalid-location"
  | "no-archive"
  | "newer-version"
  | "needs-passphrase"
  | "needs-new-passphrase"
  | "wrong-passphrase"
  | "bad-marker"
  | "read-failed"
  | "write-failed"
  | "database"
  | "busy"
  | "damaged"
  | "unsafe-name"
  | "schedule";

export class SessionArchiveError extends Error {
  override readonly name = "SessionArchiveError";
  readonly code: SessionArchiveErrorCode;

  constructor(code: SessionArchiveErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function isDamage(error: unknown): error is SessionArchiveError {
  return error instanceof SessionArchiveError && error.code === "damaged";
}

/** Node words a system error as "ENOSPC: no space left on device, write"; only the middle helps a user. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message || String(codeOf(error)) : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

export function fileFailure(action: "read" | "write", path: string, error: unknown): SessionArchiveError {
  if (error instanceof SessionArchiveError) return error;
  // The store's writer wraps the system's error.
  const cause = error instanceof SessionStoreError ? error.cause : error;
  return new SessionArchiveError(`${action}-failed`, `Cannot ${action} ${path}: ${reasonOf(cause)}`, { cause });
}

/** For `.catch`: a path that does not exist gives undefined, and any other failure is thrown again. */
export function ignoreMissing(error: unknown): undefined {
  if (codeOf(error) !== "ENOENT") throw error;
}

/** For `.catch`: something is there already, and any other failure is thrown again. */
export function ignoreExisting(error: unknown): undefined {
  if (codeOf(error) !== "EEXIST") throw error;
}
