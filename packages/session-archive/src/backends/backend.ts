import { SessionArchiveError } from "../errors.ts";

export const FORMAT_VERSION = 1;
export const LOCK_WAIT_MS = 60_000;

/** `forgotten` and `damaged` hold empty blobs, named for a session and for a piece. */
export type BlobKind = "pieces" | "states" | "forgotten" | "damaged";
export type LockMode = "shared" | "exclusive";

export interface NamedBytes {
  readonly name: string;
  readonly bytes: Buffer;
}

/** Named blobs. All that an archive does beyond keeping them is written once, on top of this. */
export interface Backend {
  /** Without any password. */
  readonly location: string;
  /** With a session's tag, only that session's names. */
  list(kind: BlobKind, tag?: string): Promise<string[]>;
  get(kind: BlobKind, names: readonly string[]): Promise<(Buffer | undefined)[]>;
  /** Each blob appears whole or not at all, and is durable on return. A name in use is replaced only if it differs. */
  put(kind: BlobKind, blobs: readonly NamedBytes[]): Promise<void>;
  remove(kind: BlobKind, names: readonly string[]): Promise<void>;
  /** Backups share the lock. Forgetting, which removes what a backup might build on, holds it alone. */
  withLock<T>(mode: LockMode, work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export function checkVersion(location: string, version: number): void {
  if (version <= FORMAT_VERSION) return;
  throw new SessionArchiveError(
    "newer-version",
    `The archive at ${location} has format ${version}, and this Baton knows ${FORMAT_VERSION}. Upgrade Baton.`,
  );
}

export function noArchive(location: string): SessionArchiveError {
  return new SessionArchiveError("no-archive", `There is no archive at ${location}`);
}

export function busy(location: string): SessionArchiveError {
  return new SessionArchiveError("busy", `The archive at ${location} is in use by another process. Try again later.`);
}
