import type { ReadOptions, SessionFile } from "@baton/session-store";
import type { SessionWriter } from "./handoff/writer.ts";
import type { Places } from "./places.ts";
import type { Chunks } from "./reader-input.ts";

export type { Places };

/** A session is its agent and id. The locator says where it is now, in a form that only that agent's adapter reads. */
export interface SessionKey {
  agent: string;
  id: string;
  locator: string;
}

/** What an adapter knows of a session without reading it. */
export interface FoundSession {
  locator: string;
  /** Differs whenever the content does. Without one, nothing read from the session is cached. */
  stamp?: string;
  /** Stored bytes, roughly. */
  size: number;
  modified: Date;
  archived?: ArchivedSession;
}

/** Describes a session that an archive holds for an agent, so that it lists without being unpacked. */
export interface ArchivedSession {
  agent: string;
  /** The agent whose format it is in. */
  source: string;
  /** The host name of the machine that stored it. */
  machine: string;
  /** The locators at which its agent would have it. */
  originals: string[];
  row: {
    id: string;
    cwd: string;
    title: string;
    messageCount: number;
    created: string;
    parentSession?: string;
    origin?: { source: string };
  };
}

/** What backing up and restoring an agent's sessions takes beyond `rawFiles`. */
export interface StorageRules {
  /** The name of the folder in which the agent looks for a project's sessions. */
  projectFolder?(cwd: string, places: Places): string;
  /** The files that these raw files refer to. It reads them, so a backup asks only when they have changed. */
  linkedFiles?(files: readonly RawFile[]): Promise<RawFile[]>;
  /** For an agent with a database: the command that takes a restored raw file in. */
  importCommand?(path: string): string[];
}

export interface OpenOptions extends ReadOptions {
  /** What to leave unread, where it is stored apart from the session. */
  skip?: readonly ("subagents" | "images" | "name")[];
  /** Adds the subagents that xcsh keeps beside a native file. The session is then no longer the file's entries alone. */
  nativeSubagents?: boolean;
  /** Hears, before it is read, of each other file or folder that the conversation depends on. */
  onPath?: (path: string) => void;
  /** Asks for a `growth`, and for only what follows `bookmark`. An adapter is free to give the whole session instead. */
  since?: { bookmark?: string };
}

/** How to read on from here once a session has grown. */
export interface Growth {
  /**
   * False if the session starts with the entries that were unsettled at the bookmark. Its header, and its entries but
   * for their parents, are then those of a whole read.
   */
  whole: boolean;
  bookmark: string;
  /** How many of the last entries can still change, and will be given again. A call comes with its result. */
  unsettled: number;
}

/** A session open for reading. `path` is its locator. */
export interface OpenedSession extends SessionFile {
  /** The agent whose format it is in. "native" is the one that Baton, pi and xcsh share. */
  readonly source: string;
  /** Baton appends to, and repairs, only a native file that is not compressed. */
  readonly compressed: boolean;
  readonly growth?: Growth;
}

/** Some of the bytes that an agent stores for a session. */
export interface RawFile {
  /** Relative to the agent's own folder, with `/` between the parts. */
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
  /** 1 if the files lie in the folder itself. */
  depth: number;
}

/** Everything that Baton knows about one agent. Reading never changes the agent's data. */
export interface AgentAdapter {
  readonly name: string;
  /** Raise it whenever `open` would give something else for the same bytes. What was cached is then read again. */
  readonly version: number;
  /** Set if each session is a file. Its locator is then its path, and the file's content decides who reads it. */
  folders?(places: Places): SessionFolder[];
  /** Every session. A missing or unreadable store has none. */
  discover(places: Places): FoundSession[] | Promise<FoundSession[]>;
  /** The names that the agent keeps outside its sessions, by id. They can change while a stamp stays the same. */
  names?(places: Places): Map<string, string> | Promise<Map<string, string>>;
  /** Whether a file with such a JSON record is this agent's. A top-level key maps to its value if that is a short string. */
  detect?(fields: ReadonlyMap<string, string>): boolean;
  /** Whether what looks like a path is one of this agent's locators, which a user may paste as a REF. */
  locates?(locator: string): boolean;
  /** A session's id and folder, if its first bytes settle them. */
  peek?(locator: string): Promise<{ id: string; cwd: string } | undefined>;
  /** `locator` is one from `discover`, or the path of a file that `detect` knew. */
  open(locator: string, options: OpenOptions): Promise<OpenedSession>;
  /** The session's own bytes first, then its side files. Calls that share `listings` list each folder only once. */
  rawFiles(locator: string, places: Places, listings?: Map<string, unknown>): RawFile[] | Promise<RawFile[]>;
  /** Imports the rules, which only a backup or a restore needs. */
  storage?(): Promise<StorageRules>;
  /** Set if the agent deletes a session so many days after its last change. */
  retentionDays?(places: Places): number;
  /** Set if a session can be handed off to the agent. Imports the writer, which most programs never need. */
  writer?(): Promise<SessionWriter>;
}
