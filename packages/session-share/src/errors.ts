export type SessionShareErrorCode =
  | "handler-load"
  | "handler-not-a-function"
  | "handler-failed"
  | "handler-needs-bun"
  | "gh-missing"
  | "gh-logged-out"
  | "gh-missing-scope"
  | "gh-failed"
  | "too-large"
  | "invalid-viewer"
  | "temporary-file"
  | "share-list";

export class SessionShareError extends Error {
  override readonly name = "SessionShareError";
  readonly code: SessionShareErrorCode;

  constructor(code: SessionShareErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** What was thrown, on one line. */
export function reasonOf(thrown: unknown): string {
  const message = (thrown as { message?: unknown } | null | undefined)?.message;
  return (typeof message === "string" ? message : String(thrown)).trim().replace(/\s+/g, " ").slice(0, 400);
}

export function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "ENOENT";
}

export function handlerLoadError(file: string, cause: unknown): SessionShareError {
  const message = `Cannot load the share handler ${file}: ${reasonOf(cause)}\nCorrect it, or remove it to share by gist.`;
  return new SessionShareError("handler-load", message, { cause });
}
