import { messageOf } from "@baton/session-store";
import type Sqlite from "libsql";

export type SqlValue = string | number | null | Uint8Array;

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** A failure of the index itself, as opposed to one of a session in it. `code` is SQLite's, if SQLite reported it. */
export class IndexFault extends Error {
  readonly code: string;

  constructor(cause: unknown) {
    super(messageOf(cause), { cause });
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

/** One connection. Between calls it holds no lock. */
export class Database {
  readonly #connection: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<unknown[]>>();

  constructor(connection: Sqlite.Database) {
    this.#connection = connection;
  }

  /**
   * Each row is an array of its columns, with a blob as an ArrayBuffer. No column may be text: libsql ends the process
   * on text that is not valid UTF-8, as in a damaged index.
   */
  rows<Row extends (number | ArrayBuffer | null)[]>(sql: string, ...values: SqlValue[]): Row[] {
    return orFault(() => this.#prepared(sql).raw().all(values.map(bound)) as Row[]);
  }

  /** The result of a query for one text. */
  text(sql: string, ...values: SqlValue[]): string | undefined {
    const bytes = this.rows<[ArrayBuffer | null]>(`SELECT CAST((${sql}) AS BLOB)`, ...values)[0]?.[0];
    return bytes ? orFault(() => UTF8.decode(bytes)) : undefined;
  }

  /** The result of a query for one JSON text, which is also the quickest way to many rows. */
  json<Result>(sql: string, ...values: SqlValue[]): Result {
    return orFault(() => JSON.parse(this.text(sql, ...values) ?? "null"));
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
