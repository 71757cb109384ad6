import { statOf } from "@baton/session-store";
import type { Places } from "../places.ts";
import type { SourceProblem } from "../problem.ts";
import type { Query } from "./sqlite.ts";
import type { Activity } from "./stored-sessions.ts";
import type { TranscriptAdapter } from "./transcript-adapter.ts";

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

/** Adds an agent's sessions in databases to those that it keeps in files. One reader takes both. */
export function withDatabases(files: TranscriptAdapter, layout: DatabaseLayout): TranscriptAdapter {
  const stored = (): Promise<typeof import("./database-sessions.ts")> => import("./database-sessions.ts");
  function rowAt(locator: string): Row | undefined {
    const [, path, id] = /^(.+)#([^#/\\]+)$/s.exec(locator) ?? [];
    return path && id && layout.path.test(path) && statOf(path)?.isFile() ? { path, id, locator } : undefined;
  }
  return {
    ...files,
    stores: (places) => [...layout.stores(places), ...(files.folders?.(places) ?? []).map(({ path }) => path)],
    locates: (locator) => rowAt(locator) !== undefined || (files.locates?.(locator) ?? false),
    async discover(places, memo) {
      const found = await files.discover(places);
      const paths = layout.databases(places, (problem) => found.problems.push(problem));
      if (paths.length === 0) return found;
      const more = await (await stored()).discoverIn(paths, layout, files.version, memo);
      const sessions = found.sessions.concat(more.sessions);
      return { sessions, problems: found.problems.concat(more.problems), memo: more.memo };
    },
    peek: async (locator) => (rowAt(locator) ? undefined : files.peek?.(locator)),
    async open(locator, options) {
      const row = rowAt(locator);
      return row ? (await stored()).openRow(row, layout, files) : files.open(locator, options);
    },
    async rawFiles(locator, places, listings) {
      const row = rowAt(locator);
      if (!row) return files.rawFiles(locator, places, listings);
      const name = `exports/${layout.exportName?.(row) ?? `${encodeURIComponent(row.id)}.jsonl`}`;
      async function* read(): AsyncGenerator<Uint8Array> {
        yield* await (await stored()).linesOf(row as Row, layout);
      }
      return [{ name, read }];
    },
  };
}
