import { FORMAT_VERSION } from "@baton/session-format";
import { SessionStoreError } from "./errors.ts";

/** A newer format can be read, but not carried on: its rules for appending are unknown. */
export function assertWritableVersion(path: string, version: number): void {
  if (version <= FORMAT_VERSION) return;
  const message = `${path} is in format version ${version}, newer than this Baton can write (${FORMAT_VERSION})`;
  throw new SessionStoreError("newer-version", message, { path });
}
