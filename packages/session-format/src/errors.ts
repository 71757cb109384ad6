export type SessionFormatErrorCode = "empty" | "not-a-session" | "damaged-header" | "limit" | "unreadable-entry";

export class SessionFormatError extends Error {
  override readonly name = "SessionFormatError";
  readonly code: SessionFormatErrorCode;

  constructor(code: SessionFormatErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
