import type { SessionKey } from "../names.ts";
import type { NamedState } from "./state-record.ts";

/** Small JSON that describes a session in a list. Between machines, the latest `modified` (ISO 8601) is current. */
export type SessionSummary = Readonly<Record<string, unknown>>;

export interface StoredFile {
  readonly name: string;
  readonly size: number;
  readonly sha256: string;
  /** Milliseconds since 1970. */
  readonly modified: number;
  /** The original as it was after something damaged it. The state also has the last good file of this name. */
  readonly damaged: boolean;
}

/** A session's files as one backup found them. */
export interface SessionState extends SessionKey {
  /** Unique in the archive, and different whenever the content is. */
  readonly name: string;
  readonly machine: string;
  readonly home: string;
  readonly storedAt: string;
  readonly summary: SessionSummary;
  readonly files: readonly StoredFile[];
}

export function toSessionState({ pieces: _, files, ...state }: NamedState): SessionState {
  return {
    ...state,
    files: files.map(({ name, size, sha256, modified, damaged = false }) => ({
      name,
      size,
      sha256,
      modified,
      damaged,
    })),
  };
}
