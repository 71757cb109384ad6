import { accessSync, constants, existsSync, realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type Sqlite from "libsql";
import { SessionImportError } from "../errors.ts";
import { problemAt, type SourceProblem, unknownLayout } from "../problem.ts";
import { loadSqlite } from "./load-sqlite.ts";

export const BUSY_WAIT_MS = 2000;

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

/** Runs `use` on one state of another agent's database, which that agent may be writing. */
export async function readDatabase<Result>(
  path: string,
  use: (query: Query, database: Sqlite.Database) => Result,
): Promise<Result> {
  const Database = sqliteFor(path);
  let database: Sqlite.Database | undefined;
  try {
    // SQLite keeps its log beside a link's target.
    const real = realpathSync(path);
    // With no log there is no writer, and a reader that looked for one would leave a log and its index behind.
    const hasLog = existsSync(`${real}-wal`) || existsSync(`${real}-journal`);
    // SQLite would not say why it cannot open the file.
    accessSync(real, constants.R_OK);
    database = new Database(`file:${pathToFileURL(real).pathname}?mode=ro${hasLog ? "" : "&immutable=1"}`);
    database.exec(`PRAGMA busy_timeout = ${BUSY_WAIT_MS}; BEGIN`);
    return use(queryOn(database), database);
  } catch (cause) {
    if (cause instanceof SessionImportError) throw cause;
    throw new SessionImportError("unreadable-database", `${path}: ${(cause as Error).message}`, { cause });
  } finally {
    // The connection outlives `close` until its statements are collected, and would keep the log from being trimmed.
    if (database?.inTransaction) database.exec("ROLLBACK");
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

/** The problem that a failure of `readDatabase` is. */
export function databaseProblem(path: string, error: unknown): SourceProblem {
  const problem = problemAt(path, error);
  if (/no such (table|column)/.test(problem.cause))
    return unknownLayout(path, `its tables are not those that Baton knows (${problem.cause})`);
  if (/is (locked|busy)/.test(problem.cause))
    return { ...problem, remedy: "Try again once the program that holds it has finished." };
  const lacksSqlite = error instanceof SessionImportError && error.code === "no-sqlite";
  return lacksSqlite ? { ...problem, remedy: "Install Baton again with its optional dependencies." } : problem;
}
