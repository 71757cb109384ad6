export type SessionImportErrorCode =
  "limit" | "no-sqlite" | "unreadable-database" | "damaged-archive" | "unknown-agent" | "agent-failed";

export class SessionImportError extends Error {
  override readonly name = "SessionImportError";
  readonly code: SessionImportErrorCode;

  constructor(code: SessionImportErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
