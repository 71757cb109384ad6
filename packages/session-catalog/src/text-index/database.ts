import type Sqlite from "libsql";
import { SessionCatalogError } from "../errors.ts";

export type SqlValue = string | number | null | Uint8Array;

/** A failure of the index itself, as opposed to one of a session in it. `code` is SQLite's, if SQLite reported it. */
export class IndexFault extends Error {
  readonly code: string;

  constructor(cause: unknown) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
    this.code = String(Reflect.get(Object(cause), "code") ?? "");
  }
}

export function orFault<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw cause instanceof IndexFault ? cause : new IndexFault(cause);
  }
}

export async function loadSqlite(): Promise<typeof Sqlite> {
  try {
    return (await import("libsql")).default;
  } catch (cause) {
    const message =
      `The index needs SQLite, and libsql's binary for ${process.platform}-${process.arch} is missing. ` +
      "Install Baton again with its optional dependencies.";
    throw new SessionCatalogError("no-sqlite", message, { cause });
  }
}

/** One connection. Between calls it holds no lock. */
export class Database {
  readonly #connection: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<unknown[]>>();

  constructor(connection: Sqlite.Database) {
    this.#connection = connection;
  }

  /** Each row is an array of its columns, with a blob as an ArrayBuffer. For many rows, have SQL make JSON of them. */
  rows<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    return orFault(() => this.#prepared(sql).raw().all(values.map(bound)) as Row[]);
  }

  /** The result of a query for one JSON text. */
  json<Result>(sql: string, ...values: SqlValue[]): Result {
    return orFault(() => JSON.parse(this.rows<[string]>(sql, ...values)[0]?.[0] ?? "null"));
  }

  run(sql: string, ...values: SqlValue[]): void {
    orFault(() => this.#prepared(sql).run(values.map(bound)));
  }

  exec(sql: string): void {
    orFault(() => this.#connection.exec(sql));
  }

  /** No other process changes the index while `work` runs. */
  transaction<Result>(access: "read" | "write", work: () => Result): Result {
    this.exec(access === "write" ? "BEGIN IMMEDIATE" : "BEGIN");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } finally {
      if (this.#connection.inTransaction) this.exec("ROLLBACK");
    }
  }

  close(): void {
    this.#statements.clear();
    this.#connection.close();
  }

  #prepared(sql: string): Sqlite.Statement<unknown[]> {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

/** libsql binds every number as a float, with which FTS5 finds no rowid. */
const bound = (value: SqlValue): SqlValue | bigint => (Number.isInteger(value) ? BigInt(value as number) : value);
