export type SessionRedactErrorCode = "invalid-pattern";

export class SessionRedactError extends Error {
  override readonly name = "SessionRedactError";
  readonly code: SessionRedactErrorCode;

  constructor(code: SessionRedactErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
