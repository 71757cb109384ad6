export type SessionServiceErrorCode =
  | "empty-ref"
  | "no-match"
  | "no-team"
  | "no-entry"
  | "ambiguous"
  | "other-project"
  | "folder-gone"
  | "not-own-file"
  | "bad-destination"
  | "session-in-the-way"
  | "bad-options"
  | "bad-settings"
  | "sharing-off"
  | "plan-outdated"
  | "unreadable-page"
  | "write-failed"
  | "not-archived"
  | "only-archived"
  | "not-deletable"
  | "incomplete"
  | "cannot-blame"
  | "untrusted-repository"
  | "cancelled";

export class SessionServiceError extends Error {
  override readonly name = "SessionServiceError";
  readonly code: SessionServiceErrorCode;
  /** The file, or the session's locator, that it is about. */
  readonly path: string | undefined;

  constructor(code: SessionServiceErrorCode, message: string, options?: ErrorOptions & { path?: string }) {
    super(message, options);
    this.code = code;
    this.path = options?.path;
  }
}
