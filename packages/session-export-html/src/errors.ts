export type SessionPageErrorCode =
  "limit" | "not-a-page" | "static-page" | "damaged-page" | "key-missing" | "key-wrong";

export class SessionPageError extends Error {
  override readonly name = "SessionPageError";
  readonly code: SessionPageErrorCode;

  constructor(code: SessionPageErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
