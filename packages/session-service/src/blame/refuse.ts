import { SessionServiceError } from "../errors.ts";

export function refuse(message: string, cause?: unknown): never {
  throw new SessionServiceError("cannot-blame", message, { cause });
}
