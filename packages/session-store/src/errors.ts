import { SessionFormatError, type SessionFormatErrorCode } from "@baton/session-format";

export type SessionStoreErrorCode =
  | SessionFormatErrorCode
  | "not-found"
  | "not-a-file"
  | "read-failed"
  | "write-failed"
  | "newer-version"
  | "locked"
  | "changed"
  | "closed"
  | "unknown-entry";

export class SessionStoreError extends Error {
  override readonly name = "SessionStoreError";
  readonly code: SessionStoreErrorCode;
  /** The file that the error is about, if there is one. */
  readonly path: string | undefined;

  constructor(code: SessionStoreErrorCode, message: string, options: ErrorOptions & { path?: string } = {}) {
    super(message, options);
    this.code = code;
    this.path = options.path;
  }
}

const SYSTEM_CAUSES = new Map([
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk quota is used up"],
  ["EFBIG", "the file size limit is reached"],
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["EBUSY", "another program has it open"],
  ["EROFS", "the file system is read-only"],
  ["EISDIR", "it is a folder"],
  ["ENOTDIR", "part of the path is not a folder"],
  ["EEXIST", "part of the path is not a folder"],
  ["ELOOP", "its links lead in a circle"],
  ["ENAMETOOLONG", "the name is too long"],
]);

/** The stable code of an error from any of Baton's packages, or from the system. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "errno" in error ? (error as NodeJS.ErrnoException).code : undefined;
}

export function describeCause(error: unknown): string {
  return SYSTEM_CAUSES.get(systemCode(error) ?? "") ?? messageOf(error);
}

export function readFailure(path: string, cause: unknown): SessionStoreError {
  if (cause instanceof SessionStoreError) return cause;
  const options = { path, cause };
  if (cause instanceof SessionFormatError)
    return new SessionStoreError(cause.code, `${path}: ${cause.message}`, options);
  const code = systemCode(cause);
  if (code === "ENOENT" || code === "ENOTDIR")
    return new SessionStoreError("not-found", `File not found: ${path}`, options);
  return new SessionStoreError("read-failed", `Cannot read ${path}: ${describeCause(cause)}`, options);
}

/** Only the system's errors are failures to write; one from reading the source keeps its own words. */
export function writeFailure(path: string, cause: unknown): unknown {
  if (!systemCode(cause)) return cause;
  return new SessionStoreError("write-failed", `Cannot write ${path}: ${describeCause(cause)}`, { path, cause });
}
