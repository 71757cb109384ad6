import type { Places } from "../places.ts";
import type { SourceProblem } from "../problem.ts";
import type { Query } from "./sqlite.ts";
import type { Activity } from "./stored-sessions.ts";

/** A session in a database. Its locator is `<path>#<id>`. */
export interface Row {
  path: string;
  id: string;
  locator: string;
}

/** How an agent keeps sessions in SQLite. */
export interface DatabaseLayout {
  /** Where it looks, for people to read. */
  stores(places: Places): string[];
  /** The databases on this machine. One that is absent is no problem. */
  databases(places: Places, onProblem: (problem: SourceProblem) => void): string[];
  /** Matches the path of each of them, and of no other agent's. */
  path: RegExp;
  /** Imports the queries, so that a machine with no such database never loads them. */
  tables(): Promise<SessionTables>;
  /** Where a backup's copy of a session lies under `exports/`, if not at `<id>.jsonl`. */
  exportName?(row: Row): string;
}

/** The only code that reads the database, which may hold credentials too. */
export interface SessionTables {
  /** Every session, with few pages read. `earlier` is what it gave the last time, if that is known. */
  sessions(query: Query, path: string, earlier: readonly Activity[]): Activity[];
  /** A session as the records that its agent's reader takes, each as JSON. None if it is not there. */
  records(query: Query, row: Row): Uint8Array[];
}
