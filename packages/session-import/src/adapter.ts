import type { JsonObject } from "@baton/session-format";
import type { SessionWriter } from "./handoff/writer.ts";
import type { Places } from "./places.ts";
import type { Chunks } from "./reader-input.ts";
import type { SessionToResume, WayToResume } from "./resume.ts";
import type { SetupRules } from "./setup.ts";
import type { SessionSource } from "./source.ts";

/** Everything that Baton knows about one agent. Reading never changes the agent's data. */
export interface AgentAdapter extends SessionSource {
  /** Raise it whenever `open` would give something else for the same bytes. What was cached is then read again. */
  readonly version: number;
  /** What people call it, if not `name`. */
  readonly label?: string;
  /** The environment variables that move its store. */
  readonly variables?: readonly string[];
  /** Set if each session is a file. Its locator is then its path, and the file's content decides who reads it. */
  folders?(places: Places): SessionFolder[];
  /** Set if its folders hold more than sessions: where a restore puts a raw file. Undefined for a name that no session has. */
  placeOf?(name: string, places: Places): RestorePlace | undefined;
  /** Where it looks, for an agent that has sessions which are no files. */
  stores?(places: Places): string[];
  /** The names that the agent keeps outside its sessions, by id. They can change while a stamp stays the same. */
  names?(places: Places): Map<string, string> | Promise<Map<string, string>>;
  /** Whether a file with such a JSON record is this agent's. A top-level key maps to its value if that is a short string. */
  detect?(fields: ReadonlyMap<string, string>): boolean;
  /** A session's id and folder, if its first bytes settle them. */
  peek?(locator: string): Promise<{ id: string; cwd: string } | undefined>;
  /**
   * The session's own bytes first, then its side files, none of them read yet. A folder that cannot be listed comes as
   * a file that cannot be read. Calls that share `listings` list each folder only once.
   */
  rawFiles(locator: string, places: Places, listings?: Map<string, unknown>): RawFile[] | Promise<RawFile[]>;
  /** Set if it records the tokens of only some replies, or of none. Reports of usage then say what they lack. */
  readonly omitsUsage?: true;
  /** For an agent that keeps a session in several stores: whether this one has less of it than the others do. */
  isPartial?(locator: string): boolean;
  /** Imports the rules, which only a backup or a restore needs. */
  storage?(): Promise<StorageRules>;
  /** Set if the agent deletes a session so many days after its last change. */
  retentionDays?(places: Places): number;
  /** Set if a session can be handed off to the agent. Imports the writer, which most programs never need. */
  writer?(): Promise<SessionWriter>;
  /** How to go back into a session in the agent's own program. */
  resume?(session: SessionToResume): WayToResume | Promise<WayToResume>;
  /** Set if `baton setup` can connect the agent. Imports the rules. */
  setup?(): Promise<SetupRules>;
}

/** What backing up and restoring an agent's sessions takes beyond `rawFiles`. */
export interface StorageRules {
  /** The name of the folder in which the agent looks for a project's sessions. */
  projectFolder?(cwd: string, places: Places): string;
  /** The file in such a folder that holds the project's path. A restore writes this machine's. */
  ownerFile?: string;
  /** The side files that the agent writes anew at each run. One that is there stays, whatever the archive has. */
  rewrittenFiles?: RegExp;
  /** Whether a record is one that the agent adds with no work done. Two files that differ only in those are one line of work. */
  isBookkeeping?(record: JsonObject): boolean;
  /** The id of a process that runs the session, for an agent that does not keep the file open meanwhile. */
  runningIn?(id: string, path: string, places: Places): number | undefined;
  /** What to do about a session that is in use, if closing it is not enough. */
  howToClose?: string;
  /** Has the agent list and keep what a restore has just written. Gives what the user should know. */
  afterRestore?(sessions: readonly RestoredTranscript[], places: Places): Promise<string[]>;
  /** If set, `afterRestore` runs only where this program is installed. */
  program?: string;
  /** The files that these raw files refer to. It reads them, so a backup asks only when they have changed. */
  linkedFiles?(files: readonly RawFile[]): Promise<RawFile[]>;
  /** For an agent with a database, which takes sessions in only through its own program. */
  importer?: SessionImporter;
  /** Set if Baton never changes the database that its raw files are made from: what to do about a secret in it. */
  databaseRemedy?: string;
  /** Where else the agent keeps what was typed or said. No backup stores these, and any of them may be absent. */
  otherCopies?(places: Places): OtherCopy[];
  /** Whether the agent counts on the length of this record's line, so that a change must keep it. */
  keepsLength?(record: JsonObject): boolean;
  /** For an object whose own text was changed: what to store instead, if a provider had signed that text. */
  withoutSignature?(changed: JsonObject): JsonObject | undefined;
}

/** A file, a folder of files, or an SQLite database. */
export interface OtherCopy {
  path: string;
  /** Set for a database: the tables that can hold a session's text. No other is read or changed. */
  tables?: RegExp;
  /** Set for a prompt history, which outlasts its sessions: the fields in which a record names its session or folder. */
  history?: { ownerFields: string[] };
  /** Set for tool output that no transcript has in full. A scan of every project reads it. */
  isOutput?: true;
  /** Set if it must never be changed: what the user can do about a secret in it. */
  remedy?: string;
}

export interface RestoredTranscript {
  id: string;
  path: string;
  /** The time of its last entry, in milliseconds since 1970. */
  modified: number;
  /** Whether it goes on in another folder than the one that it recorded. */
  isMoved: boolean;
}

export interface SessionImporter {
  /** The ids of the messages in a raw file, in order. */
  messagesIn(text: string): string[];
  /** Why the installed program cannot take in more of a session that it has, and the way out. Undefined if it can. */
  whyNoUpdate(id: string, places: Places): Promise<string | undefined>;
  /** Whether the installed program has this session, which `discover` found. An older store is of no use to it. */
  has(locator: string, places: Places): Promise<boolean>;
  /** Replaces a restored raw file with one that the installed program takes. Throws if there can be none. */
  prepare(path: string, places: Places): Promise<{ path: string; command: string[]; env?: Places["env"] }>;
}

/** Some of the bytes that an agent stores for a session. */
export interface RawFile {
  /** Relative to the agent's own folder, with `/` between the parts. What is made from a database is under `exports/`. */
  name: string;
  /** Where the bytes lie, if they are a file. */
  path?: string;
  read(): Chunks;
}

/** A folder with a file for each session. */
export interface SessionFolder {
  path: string;
  /** What `RawFile` names call it, such as `projects`. */
  name: string;
  /** How deep the sessions lie: 1 if in the folder itself. */
  depth: number;
}

export interface RestorePlace {
  /** The folder that the file must stay inside, and its name in there. */
  folder: string;
  name: string;
  /** Whether the name starts with a folder, which for some agents is that of the session's project. */
  byProject?: boolean;
}
