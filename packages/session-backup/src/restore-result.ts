import type { RestoreOutcome } from "@baton/session-archive";

export interface RestoredFile {
  path: string;
  /** `updated`: the file was there, and got what the archived one has more. */
  outcome: RestoreOutcome | "updated" | "failed";
  reason?: string;
}

export interface RestoredSession {
  id: string;
  source: string;
  title: string;
  machine: string;
  files: RestoredFile[];
  /** The archive also has a later, damaged form of one of the files. */
  hasDamaged: boolean;
  /** What is left to run for an agent that keeps a database and is not installed here. */
  commands: string[][];
  apart: WorkApart[];
  /** What to know about finding it in its agent. The same words may stand with many sessions. */
  notes: string[];
}

/** Work on a session that went on apart from what is here. It stays in the archive, where `ref` opens it. */
export interface WorkApart {
  machine: string;
  ref: string;
}

export const isWritten = ({ outcome }: RestoredFile): boolean => outcome === "restored" || outcome === "updated";
export const isInPlace = ({ outcome }: RestoredFile): boolean => outcome !== "differs" && outcome !== "failed";
