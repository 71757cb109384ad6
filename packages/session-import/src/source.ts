import type { ReadOptions, SessionFile } from "@baton/session-store";
import type { Places } from "./places.ts";
import type { SourceProblem } from "./problem.ts";

/** Somewhere that sessions lie: an agent's store, or the archives. */
export interface SessionSource {
  readonly name: string;
  /** Every session, and what could not be looked at. `memo` is that of its last discovery, if the index still has it. */
  discover(places: Places, memo?: unknown): Discovery | Promise<Discovery>;
  /** Whether what looks like a path is one of this source's locators, which a user may paste as a REF. */
  locates?(locator: string): boolean;
  /** `locator` is one from `discover`, or the path of a file that the source knows by its content. */
  open(locator: string, options: OpenOptions): Promise<OpenedSession>;
}

/** A store that is not there has no sessions and no problems. */
export interface Discovery {
  sessions: FoundSession[];
  problems: SourceProblem[];
  /** JSON for the index to keep, if the source is slow to ask or can be out of reach. It is stored when it is another object. */
  memo?: unknown;
}

/** What a source knows of a session without reading it. */
export interface FoundSession {
  locator: string;
  /** Differs whenever the content does. Without one, nothing read from the session is cached. */
  stamp?: string;
  /** Stored bytes, roughly. */
  size: number;
  modified: Date;
  /** Set if it lies where the subagents of the session with this id do. */
  parentId?: string;
  archived?: ArchivedSession;
  /** Set for a copy that was fetched from a team. It is a file in Baton's own format, whose header says whose it is. */
  isTeams?: boolean;
}

/** What a list says of a session. The text comes from its file: make it printable before showing it. */
export interface SessionSummary {
  id: string;
  /** The agent whose session it is. */
  source: string;
  /** "" if the file does not say. */
  cwd: string;
  /** One short line; "" if the session has no name and no prompt. */
  title: string;
  messageCount: number;
  /** The header's timestamp. */
  created: string;
  /** The id, or the path, of the session that this one was forked from or is a subagent of. */
  parentSession?: string;
  isSubagent?: boolean;
  /** Set on Baton's copy of another agent's session. */
  origin?: { source: string; path?: string; size?: number };
  /** Set on a copy that was fetched from a team: the role that pushed it, and when it first did. */
  team?: { author: string; firstPush: string };
  /** What a quick read found wrong. Only a full one finds damage inside a line. */
  problemCount: number;
  /** Why the file cannot be opened as it is, if it cannot. */
  damage?: string;
}

/** Describes a session that an archive holds, so that it lists without being unpacked. */
export interface ArchivedSession {
  /** The agent from whose store it was taken, and its locator there. */
  agent: string;
  original: string;
  /** The host name of the machine that stored it. */
  machine: string;
  /** The remote of its repository on that machine, as `host/owner/name`. */
  remote?: string;
  /** Set if another machine went on with the session apart from the rest, so that no later form stands in for it. */
  isApart?: boolean;
  /** Set if it is listed as last seen, and cannot be opened now. */
  isOutOfReach?: boolean;
  /** Absent if its backup saw no session in it. It is then unpacked once, to see whether today's readers do. */
  summary?: SessionSummary;
}

export interface OpenOptions extends ReadOptions {
  /** What to leave unread, where it is stored apart from the session. */
  skip?: readonly ("subagents" | "images" | "name")[];
  /** Adds the subagents that xcsh keeps beside a native file. The session is then no longer the file's entries alone. */
  nativeSubagents?: boolean;
  /** Hears, before it is read, of each other file or folder that the conversation depends on. */
  onPath?: (path: string) => void;
  /** Hears of each of those that cannot be read. */
  onProblem?: (problem: SourceProblem) => void;
  /** Asks for a `growth`, and for only what follows `bookmark`. A source is free to give the whole session instead. */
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
