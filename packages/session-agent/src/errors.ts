export type SessionAgentErrorCode =
  | "no-model"
  | "unknown-model"
  | "no-key"
  | "invalid-url"
  | "unknown-tool"
  | "unknown-thinking-level"
  | "busy"
  | "nothing-to-compact"
  | "compaction-failed"
  | "shell-failed";

export class SessionAgentError extends Error {
  override readonly name = "SessionAgentError";
  readonly code: SessionAgentErrorCode;

  constructor(code: SessionAgentErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
