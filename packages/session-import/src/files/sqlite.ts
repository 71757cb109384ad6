import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { messageOf, statOf, unlessFailing } from "@baton/session-store";
import type Sqlite from "libsql";
import { SessionImportError } from "../errors.ts";
import { problemAt, type SourceProblem, unknownLayout } from "../problem.ts";
import { stampOf } from "./file-system.ts";
import { loadSqlite } from "./load-sqlite.ts";

export const BUSY_WAIT_MS = 2000;
const UNLOCKED_TRIES = 4;

/** Text and blobs both come as strings. */
export type Query = <Row>(sql: string, ...values: string[]) => Row[];

export function sqliteFor(path: string): typeof Sqlite {
  const Database = loadSqlite();
  if (Database) return Database;
  throw new SessionImportError(
    "no-sqlite",
    `${path}: it needs SQLite, and libsql's binary for this platform is missing`,
  );
}

/** Changes with every write to the database or its log. Undefined just after one. */
export function databaseStamp(path: string): string | undefined {
  const log = `${realpathSync(path)}-wal`;
  const logStats = statOf(log);
  const stamps = [stampOf(path, statSync(path)), logStats ? stampOf(log, logStats) : "-"];
  return stamps.every(Boolean) ? stamps.join(" ") : undefined;
}

/** Up to this size, looking at every row takes a few milliseconds. */
export const isSmall = (query: Query): boolean =>
  query(`SELECT 1 FROM pragma_page_count, pragma_page_size WHERE page_count * page_size <= ${32 << 20}`).length > 0;

/** Runs `use` on one state of another agent's database, which that agent may be writing. */
export function readDatabase<Result>(path: string, use: (query: Query, database: Sqlite.Database) => Result): Result {
  // A database without a log is read with no lock, so that its writer never waits. A write meanwhile spoils that read.
  const writtenAt = (): number | undefined => (hasLog(path) ? undefined : statOf(path)?.ctimeMs);
  for (let tries = 1; ; tries++) {
    const before = writtenAt();
    const isSpoilt = (): boolean => before !== undefined && writtenAt() !== before;
    try {
      const result = readOnce(path, use, tries < UNLOCKED_TRIES && before !== undefined);
      if (tries === UNLOCKED_TRIES || !isSpoilt()) return result;
    } catch (error) {
      if (tries === UNLOCKED_TRIES || !isSpoilt()) throw error;
    }
  }
}

/** SQLite keeps its log beside a link's target. A reader that looked for an absent log would leave one behind. */
function hasLog(path: string): boolean {
  const real = unlessFailing(() => realpathSync(path)) ?? path;
  return existsSync(`${real}-wal`) || existsSync(`${real}-journal`);
}

function readOnce<Result>(
  path: string,
  use: (query: Query, database: Sqlite.Database) => Result,
  isUnlocked: boolean,
): Result {
  const Database = sqliteFor(path);
  let database: Sqlite.Database | undefined;
  try {
    const real = realpathSync(path);
    // SQLite would not say why it cannot open the file.
    accessSync(real, constants.R_OK);
    database = new Database(`file:${pathToFileURL(real).pathname}?mode=ro${isUnlocked ? "&immutable=1" : ""}`);
    database.exec(`PRAGMA busy_timeout = ${BUSY_WAIT_MS}; BEGIN`);
    return use(queryOn(database), database);
  } catch (cause) {
    if (cause instanceof SessionImportError) throw cause;
    throw new SessionImportError("unreadable-database", `${path}: ${(cause as Error).message}`, { cause });
  } finally {
    // The connection outlives `close` until its statements are collected, and would hold its pages and the log.
    if (database?.inTransaction) database.exec("ROLLBACK; PRAGMA shrink_memory");
    database?.close();
  }
}

/** libsql ends the process on text that is not valid UTF-8, so each query is wrapped in one that gives text as bytes. */
export function queryOn(database: Sqlite.Database): Query {
  const statements = new Map<string, Sqlite.Statement<unknown[]>>();
  const prepare = (sql: string): Sqlite.Statement<unknown[]> => {
    const names = database
      .prepare(sql)
      .columns()
      .map(({ name }) => `"${name.replaceAll('"', '""')}"`);
    const columns = names.map((name) => `iif(typeof(${name}) = 'text', CAST(${name} AS BLOB), ${name}) AS ${name}`);
    return database.prepare(`SELECT ${columns} FROM (${sql})`);
  };
  return (sql, ...values) => {
    const statement = statements.get(sql) ?? prepare(sql);
    statements.set(sql, statement);
    const rows = statement.all(values) as Record<string, unknown>[];
    for (const row of rows) {
      for (const [name, value] of Object.entries(row)) {
        if (value instanceof ArrayBuffer) row[name] = Buffer.from(value).toString();
      }
    }
    return rows as never;
  };
}

export const tablesOf = (query: Query): Set<string> =>
  new Set(query<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'").map(({ name }) => name));

export const isBusy = (error: unknown): boolean => /is (locked|busy)/.test(messageOf(error));

/** The problem that a failure of `readDatabase` is. */
export function databaseProblem(path: string, error: unknown): SourceProblem {
  const problem = problemAt(path, error);
  if (/no such (table|column)/.test(problem.cause))
    return unknownLayout(path, `its tables are not those that Baton knows (${problem.cause})`);
  if (isBusy(error)) return { ...problem, remedy: "Try again once the program that holds it has finished." };
  const lacksSqlite = error instanceof SessionImportError && error.code === "no-sqlite";
  return lacksSqlite ? { ...problem, remedy: "Install Baton again with its optional dependencies." } : problem;
}
