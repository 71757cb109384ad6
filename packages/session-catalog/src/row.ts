import type { SessionSummary, SourceProblem } from "@baton/session-import";
import type { SessionKey } from "@baton/session-store";

/** A session, as every query gives it. */
export interface CatalogRow extends SessionSummary {
  key: Required<SessionKey>;
  /** The file, or for a session that is none, its locator. */
  path: string;
  /** Its repository as `owner/name`, or the main folder of one with no remote, or outside one its folder. */
  project: string;
  /** In a catalog that takes in a team: the role of the member whose session it is. */
  author?: string;
  starred?: boolean;
  hidden?: boolean;
  /** The time of its last entry, which a copy or a restore of the file does not change. */
  modified: Date;
  /** Bytes on disk. */
  size: number;
  /** Set if the row comes from an archive: the host name of the machine that stored it. */
  archived?: string;
  /** Where else its agent, or an archive, holds other content under this id. */
  otherPaths?: string[];
}

export interface Listing<Row = CatalogRow> {
  rows: Row[];
  /** How many there would be without `limit`. */
  total: number;
  /** What should hold sessions and could not be read, and so is not in the answer. */
  problems: SourceProblem[];
  /** In how many of the sessions that were looked at some lines were skipped. */
  damaged: number;
}

/** What a search adds to a row. */
export interface Match {
  /** The best first. */
  hits: Hit[];
  /** The words and phrases of the query that the session lacks, common words aside. */
  missing: string[];
}

/** A place in a session that matches a search. */
export interface Hit {
  /** For a match inside a subagent, the entry that holds the subagent. */
  entryId: string;
  /** The message's role, the type of an entry that is no message, or "title". */
  role: string;
  /** One line around the match: at most 400 characters of the first hit, and 200 of the others. */
  snippet: string;
  /** The start and end of each matched word in `snippet`, in order. */
  marks: [start: number, end: number][];
  /** With `detailed`, of a row's first hit: more of the text around it, if there is more. */
  passage?: string;
  /** With `detailed`, of a first hit in a prompt or a tool's output: what the model said next. */
  reply?: { entryId: string; text: string };
}

export interface Progress<Row = never> {
  /** Files looked at, of `total`. */
  done: number;
  total: number;
  /** The answer so far, where a part of it is of use. */
  rows: Row[];
}

/** The sessions that a sync reads. Every field that is set must hold. */
export interface Scope {
  /** The absolute path of any folder of the project, or its name as a row has it. */
  project?: string;
  /** This folder only. */
  cwd?: string;
  /** An agent's name. */
  source?: string;
  /** In any letter case. */
  idPrefix?: string;
}

export interface SessionFilter extends Scope {
  /** A project's name as rows have it, or its last parts, or one of its folders. It takes every project that fits. */
  listedAs?: string;
  /** Active at this time or later. */
  since?: Date;
  /** Started before this time. */
  until?: Date;
  /** A part of the `provider/id` of a model that replied, in any letter case. */
  model?: string;
  gitBranch?: string;
  pullRequest?: number;
  /** The absolute path of a file that the session changed, there or in any other clone. A relative one is a path's end. */
  file?: string;
  starred?: boolean;
  /** True selects the hidden sessions, which a list or a search otherwise leaves out. "too" takes both. */
  hidden?: boolean | "too";
}

export interface ListOptions extends SessionFilter {
  limit?: number;
  /** Takes `modified`, and so the order, from the file. With a `limit`, a list then leaves older files unread. */
  byFileTime?: boolean;
}

export interface SearchOptions extends ListOptions {
  /** Looks for the query as it is, also inside words, and gives the sessions newest first. */
  exact?: boolean;
  /** Whether the query's last word may be unfinished. */
  typing?: boolean;
  /** For how many of the best rows the first hit comes with its surroundings. */
  detailed?: number;
  /** Hides what a snippet of `row` must not show. It gets the whole text, since part of a secret cannot be recognised. */
  mask?: (text: string, row: CatalogRow) => string;
  /** Does not look in what a share leaves out whole: `!!` commands, hidden messages, and text taken back from the model. */
  shareable?: boolean;
}
