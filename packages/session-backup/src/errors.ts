export class SessionBackupError extends Error {
  override readonly name = "SessionBackupError";
  readonly code: "no-match" | "out-of-reach" | "bad-destination";

  constructor(code: SessionBackupError["code"], message: string) {
    super(message);
    this.code = code;
  }
}
