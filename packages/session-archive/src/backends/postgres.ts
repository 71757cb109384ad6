import pg from "pg";
import { reasonOf, SessionArchiveError, systemCode } from "../errors.ts";
import { type Backend, type BlobKind, busy, LOCK_WAIT_MS, type LockMode, type NamedBytes } from "./backend.ts";
import { LOCK_SPACE, prepareSchema } from "./postgres-schema.ts";

const ROWS_PER_INSERT = 500;
const LOCK_NOT_AVAILABLE = "55P03";
/** Longer than any statement or wait for a lock, so it only ends the wait on a link that went silent. */
const QUERY_TIMEOUT_MS = 5 * 60_000;

/** A blob is a row of the table `baton_archive.<kind>`. One connection, whose end also frees its locks. */
export class PostgresBackend implements Backend {
  readonly location: string;
  readonly #client: pg.Client;
  #lastQuery: Promise<unknown> = Promise.resolve();
  #lastLock: Promise<unknown> = Promise.resolve();

  private constructor(location: string, client: pg.Client) {
    this.location = location;
    this.#client = client;
  }

  static async open(url: string, location: string, create: boolean, timeoutMs: number): Promise<Backend> {
    let client: pg.Client | undefined;
    try {
      client = new pg.Client({
        connectionString: url,
        fallback_application_name: "baton",
        connectionTimeoutMillis: timeoutMs,
        query_timeout: QUERY_TIMEOUT_MS,
        keepAlive: true,
      });
      // A connection that drops while idle would end the process. The next query reports it instead.
      client.on("error", () => {});
      await client.connect();
      const backend = new PostgresBackend(location, client);
      await backend.#query(`SET lock_timeout = ${LOCK_WAIT_MS}; SET synchronous_commit = on`);
      await prepareSchema((sql, values) => backend.#query(sql, values), location, create);
      return backend;
    } catch (cause) {
      await client?.end();
      if (cause instanceof SessionArchiveError) throw cause;
      const reason = /password must be a/.test(reasonOf(cause))
        ? "it needs a password. Set PGPASSWORD, or add it to ~/.pgpass."
        : reasonOf(cause);
      throw new SessionArchiveError("database", `Cannot connect to ${location}: ${reason}`, { cause });
    }
  }

  async list(kind: BlobKind, tag = ""): Promise<string[]> {
    const sql = `SELECT name FROM baton_archive.${kind} WHERE name LIKE $1`;
    return (await this.#query<{ name: string }>(sql, [`${tag}%`])).map(({ name }) => name);
  }

  async get(kind: BlobKind, names: readonly string[]): Promise<(Buffer | undefined)[]> {
    if (!names.length) return [];
    const sql = `SELECT name, bytes FROM baton_archive.${kind} WHERE name = ANY($1)`;
    const found = new Map((await this.#query<NamedBytes>(sql, [names])).map(({ name, bytes }) => [name, bytes]));
    return names.map((name) => found.get(name));
  }

  async put(kind: BlobKind, blobs: readonly NamedBytes[]): Promise<void> {
    // In one order, so that two writers of the same rows cannot deadlock.
    const rows = [...new Map(blobs.map(({ name, bytes }) => [name, bytes]))].sort(([a], [b]) => (a < b ? -1 : 1));
    for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
      const group = rows.slice(at, at + ROWS_PER_INSERT);
      await this.#query(
        `INSERT INTO baton_archive.${kind} AS stored VALUES ${group.map((_, row) => `($${2 * row + 1}, $${2 * row + 2})`)}
         ON CONFLICT (name) DO UPDATE SET bytes = excluded.bytes WHERE stored.bytes <> excluded.bytes`,
        group.flat(),
      );
    }
  }

  async remove(kind: BlobKind, names: readonly string[]): Promise<void> {
    if (names.length) await this.#query(`DELETE FROM baton_archive.${kind} WHERE name = ANY($1)`, [names]);
  }

  withLock<T>(mode: LockMode, work: () => Promise<T>): Promise<T> {
    const call = `${mode === "shared" ? "_shared" : ""}(${LOCK_SPACE}, 1)`;
    // Postgres grants a connection any lock that it already holds, so callers on this one take turns.
    const result = this.#lastLock.then(async () => {
      await this.#query(`SELECT pg_advisory_lock${call}`);
      try {
        return await work();
      } finally {
        // This fails only if the connection is gone, and the lock with it.
        await this.#query(`SELECT pg_advisory_unlock${call}`).catch(() => {});
      }
    });
    this.#lastLock = result.catch(() => {});
    return result;
  }

  close(): Promise<void> {
    return this.#client.end();
  }

  async #query<Row>(sql: string, values?: unknown[]): Promise<Row[]> {
    // A client takes one query at a time.
    const result = this.#lastQuery.then(() => this.#client.query(sql, values));
    this.#lastQuery = result.catch(() => {});
    try {
      return (await result).rows;
    } catch (cause) {
      if (systemCode(cause) === LOCK_NOT_AVAILABLE) throw busy(this.location);
      const reason = cause instanceof pg.DatabaseError ? cause.message : `the connection was lost (${reasonOf(cause)})`;
      throw new SessionArchiveError("database", `The archive at ${this.location} failed: ${reason}`, { cause });
    }
  }
}
