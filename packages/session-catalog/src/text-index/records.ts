import type { SessionSummary, SourceProblem } from "@baton/session-import";
import type { Facts } from "../facts/extract.ts";
import type { Dependencies } from "../files.ts";
import type { Evidence } from "../projects/evidence.ts";
import type { FoundFile } from "../sync/discover.ts";
import type { OpenBlocks } from "./block-packer.ts";
import type { Block } from "./blocks.ts";

/** What reading a file gave, besides its text. */
export interface Outline {
  /** Set if only its first bytes were read, to tell that it was not wanted. */
  start?: Pick<SessionSummary, "id" | "cwd">;
  /** Absent for a file that holds no conversation. */
  summary?: SessionSummary;
  firstEntryId?: string;
  /** The time of the last entry that has one. */
  lastEntryAt?: number;
  /** Read only for a session whose folder is not on this machine. */
  evidence?: Evidence;
  /** Of the file itself, or of its subagents'. */
  problems?: SourceProblem[];
}

/** What the index holds of one file. */
export interface FileRecord {
  /** Its number in the other tables. */
  id: number;
  /** Absent if the next read could end differently for the same bytes. */
  stamp?: string;
  outline: Outline;
  /** Set once its text is indexed. */
  text?: {
    dependencies: Dependencies;
    /** Its number of blocks of each kind. */
    sizes: number[];
  };
}

/** What it takes to go on reading a file that has grown. */
export interface Checkpoint {
  bookmark: string;
  /** Those of the `FoundFile` that was read. */
  readers: string;
  /** How many entries, and how many messages, come before those that will be given again. */
  entries: number;
  messages: number;
  /** Whether the title is from a prompt that says something, which no later entry but a name can replace. */
  titledByPrompt: boolean;
}

/** The work on one file, as data that can cross to another thread. */
export interface ReadTask {
  file: FoundFile;
  withText: boolean;
  /** When to read what it tells of its repository. */
  evidence?: "always" | "if-away";
  /** What the index holds, if reading may go on from there. */
  earlier?: { outline: Outline; checkpoint: Checkpoint; open: OpenBlocks; dependencies: Dependencies };
}

export interface ReadResult {
  outline: Outline;
  checkpoint?: Checkpoint;
  /** Set where the next try could end differently, as on another Node or with the right to read. */
  isTemporary?: boolean;
  /** Whether the file has only grown since the task's `earlier`. */
  isAppended?: boolean;
  dependencies?: Dependencies;
  /** Absent if the text was not asked for, or cannot be read. */
  content?: {
    /** False if these go on from the task's `earlier`. */
    whole: boolean;
    blocks: Block[];
    /** One for each entry that was read. */
    prints: Int32Array;
    facts: Facts;
  };
}
