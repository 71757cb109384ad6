export class SessionHandoffError extends Error {
  override readonly name = "SessionHandoffError";
  readonly code: "limit" | "no-conversation";

  constructor(code: SessionHandoffError["code"], message: string) {
    super(message);
    this.code = code;
  }
}
