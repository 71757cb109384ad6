export type SessionRuntimeErrorCode =
  "busy" | "streaming" | "not-persisted" | "invalid-entry" | "factory-failed" | "no-session" | "closed";

export class SessionRuntimeError extends Error {
  override readonly name = "SessionRuntimeError";
  readonly code: SessionRuntimeErrorCode;

  constructor(code: SessionRuntimeErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
