import type { NewEntry, Problem } from "@baton/session-format";
import type { Chunks, ImportOptions } from "./reader-input.ts";

/** An entry before it has a place in the tree. */
export interface Draft {
  body: NewEntry;
  timestamp: string;
  /** Set where the other agent's own entry ids can be kept. */
  id?: string;
  /** For a compaction: the first step that stays in the context. */
  keptFrom?: Step;
}

/** Entries that no branch separates, such as a reply and its tool results. */
export interface Step {
  parent: Step | undefined;
  drafts: Draft[];
}

export interface Conversation {
  /** Parents come before their children. */
  steps: Step[];
  /** The end of the active branch. */
  leaf: Step | undefined;
}

/** What every reader makes of its agent's file. */
export interface Transcript extends Conversation {
  id: string | undefined;
  timestamp: string;
  cwd: string;
  title?: string;
  parentSession?: string;
  otherHeaderFields?: object;
  /** Whether the file is a subagent's, and so no session of the user's. */
  isSubagent?: boolean;
  /** The subagents that it names, each with the call that started it. */
  spawned: Map<string, string | undefined>;
  /** Subagent conversations that lie in the file itself. */
  inlineSubagents?: Conversation[];
  problems: Problem[];
}

export type Reader = (chunks: Chunks, options: ImportOptions) => Promise<Transcript>;
