import type { Content, Entry, JsonObject, ModelRef, NewEntry, Problem, SessionHeader } from "@baton/session-format";
import type { Chunks, ImportOptions } from "./reader-input.ts";

/** Where in the source an entry comes from. */
export interface Place {
  /** Stays the same as the source grows. The entry's id is derived from it. */
  key: string;
  time: string;
  /** About how many bytes of the source it takes. */
  size: number;
}

/** An entry before it has a place in the tree: what linking it takes, and a way to get the rest. */
export interface Draft {
  /** For the brief of a hand-off: the id of the session that it came from. */
  handedFrom?: string;
  type: Entry["type"];
  place: Place;
  /** In a large file this reads the record again, so that bodies need not stay in memory. */
  body(): NewEntry;
  /** Set where the other agent's own entry ids can be kept. */
  id?: string;
  role?: string;
  model?: ModelRef;
  /** For a reply: the ids of the calls that a result may answer. */
  calls?: string[];
  /** For a result: its call's id. */
  answers?: string;
  /** What a model is given, if not the entry's own content. */
  sent?: Content;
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

export interface Findings {
  problems: Problem[];
  notes: Problem[];
}

/** The start of a line, with what a reader would know on getting there. */
export interface Position {
  offset: number;
  line: number;
  /** How many records lie before it. */
  ordinal: number;
  time: string;
}

/** A prompt or reply from which a later read can start. */
export interface Mark {
  position: Position;
  /** What the reader needs of the records before it, as JSON. */
  state: unknown;
}

/** What every reader makes of its agent's file. */
export interface Transcript extends Conversation, Findings {
  id: string | undefined;
  timestamp: string;
  cwd: string;
  title?: string;
  parentSession?: string;
  otherHeaderFields?: Partial<SessionHeader>;
  /** Whether the file is a subagent's, and so no session of the user's. */
  isSubagent?: boolean;
  /** The subagents that it names, each with the call that started it. */
  spawned: Map<string, string | undefined>;
  /** Subagent conversations that lie in the file itself. */
  inlineSubagents?: (Conversation & { callId?: string })[];
  /** Whether it has this very record. */
  holds?(record: JsonObject): boolean;
  /** The latest mark, and the first step after it. */
  mark?: Mark & { step: Step };
  /** Set if reading began at a mark, and some record refers to what lies before it. */
  needsEarlier?: boolean;
}

export interface ReaderOptions extends ImportOptions {
  /** How many more bytes of records may stay parsed in memory. The files of one session share it. */
  room: { bytes: number };
  /** The chunks start at this mark. */
  from?: Mark;
  /** Set when the file is read as a subagent of this transcript, whose history it may repeat. */
  parent?: Transcript;
}

export type Reader = (chunks: Chunks, options: ReaderOptions) => Promise<Transcript>;
