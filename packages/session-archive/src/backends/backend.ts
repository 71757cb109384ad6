import { SessionArchiveError } from "../errors.ts";
import type { Names } from "../names.ts";

export const LOCK_WAIT_MS = 60_000;

/** In an order that is safe to write in. `forgotten` and `damaged` hold empty blobs, named for a session and a piece. */
export const BLOB_KINDS = ["pieces", "damaged", "forgotten", "states"] as const;
export type BlobKind = (typeof BLOB_KINDS)[number];
export type LockMode = "shared" | "exclusive";

export interface NamedBytes {
  readonly name: string;
  readonly bytes: Buffer;
}

export interface Blobs {
  /** With a session's tag, only that session's names. */
  list(kind: BlobKind, tag?: string): Promise<string[]>;
  get(kind: BlobKind, names: readonly string[]): Promise<(Buffer | undefined)[]>;
  /** Each blob appears whole or not at all, and is durable on return. A name in use is replaced only if it differs. */
  put(kind: BlobKind, blobs: readonly NamedBytes[]): Promise<void>;
  remove(kind: BlobKind, names: readonly string[]): Promise<void>;
}

/** An archive's blobs in the clear, and their names. Backups, reads and checks are written once, on top of this. */
export interface Backend extends Blobs {
  readonly names: Names;
}

/** A folder or a database. It keeps bytes, and knows nothing of what they mean. */
export interface Storage {
  /** Without any password. */
  readonly location: string;
  /** Tells this archive from others at the same location, such as another role's. */
  readonly place: string;
  /** The text that says which format the archive has. */
  readMarker(): Promise<string | undefined>;
  /** Makes the archive. If another process has just done so, that one's marker stays. */
  create(marker: NewMarker): Promise<void>;
  replaceMarker(marker: NewMarker): Promise<void>;
  /** Format 1's blobs, or with a key's id those that are encrypted with it. */
  blobs(keyId?: string): Blobs;
  /** Undefined if nothing was ever encrypted here. Otherwise, what to do about a marker that is lost or changed. */
  markerRemedy(): Promise<string | undefined>;
  /** Once format 1's blobs have been removed, wipes what is left of them. Needs the exclusive lock. */
  wipeClear(): Promise<void>;
  /** From now on, this machine's name is stored only as `disguise` gives it. */
  hideHost(disguise: (host: string) => string): void;
  /** Backups share the lock. Forgetting and converting, which remove what a backup might build on, hold it alone. */
  withLock<T>(mode: LockMode, work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export interface NewMarker {
  readonly text: string;
  readonly version: number;
  readonly keyId?: string;
}

export function noArchive(location: string): SessionArchiveError {
  return new SessionArchiveError("no-archive", `There is no archive at ${location}`);
}

export function busy(location: string): SessionArchiveError {
  return new SessionArchiveError("busy", `The archive at ${location} is in use by another process. Try again later.`);
}
