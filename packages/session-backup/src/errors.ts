export class SessionBackupError extends Error {
  override readonly name = "SessionBackupError";
  readonly code: "no-match" | "out-of-reach" | "bad-destination" | "in-use";

  constructor(code: SessionBackupError["code"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
