import { codeOf } from "@baton/session-store";
import pg from "pg";
import { reasonOf, SessionArchiveError } from "../errors.ts";
import {
  BLOB_KINDS,
  type BlobKind,
  type Blobs,
  busy,
  LOCK_WAIT_MS,
  type LockMode,
  type NamedBytes,
  type NewMarker,
  noArchive,
  type Storage,
} from "./backend.ts";
import { type ConnectOptions, connect } from "./postgres-connect.ts";
import {
  createBlobTables,
  createSchema,
  FIRST_SCHEMA,
  ownSchema,
  type Query,
  type Schema,
  tableOf,
  writeMarker,
} from "./postgres-schema.ts";

const ROWS_PER_INSERT = 500;
const LOCK_NOT_AVAILABLE = "55P03";
/** The first key of Baton's advisory locks: "bato" in ASCII. */
const LOCK_SPACE = 0x6261746f;
/** Settings and locks last only for a transaction, since a pooler gives the session to someone else after it. */
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = ${LOCK_WAIT_MS};
  SET LOCAL synchronous_commit = on; SET LOCAL idle_in_transaction_session_timeout = 0`;

/** A blob is a row of its kind's table, in the role's own schema. One connection, whose end also frees its locks. */
export class PostgresStorage implements Storage {
  readonly location: string;
  readonly place: string;
  readonly #client: pg.Client;
  #found: Schema | undefined;
  /** While a lock is held: the end of its functions' names, with their arguments. */
  #lock: string | undefined;
  #lastQuery: Promise<unknown> = Promise.resolve();
  #lastLock: Promise<unknown> = Promise.resolve();

  private constructor(location: string, client: pg.Client) {
    this.location = location;
    this.place = `postgres://${client.user}@${client.host}:${client.port}/${client.database}`;
    this.#client = client;
  }

  static async open(url: string, location: string, options: ConnectOptions): Promise<Storage> {
    return new PostgresStorage(location, await connect(url, location, options));
  }

  async readMarker(): Promise<string | undefined> {
    this.#found ??= await ownSchema(this.#query);
    if (!this.#found) return undefined;
    const [row] = await this.#query<{ version: number; marker?: string }>(`SELECT * FROM ${this.#schema.name}.format`);
    return row?.version === 2 && row.marker ? row.marker : JSON.stringify({ version: row?.version ?? 1 });
  }

  create(marker: NewMarker): Promise<void> {
    // Machines that start together make one archive, and a kill leaves no half of one.
    return this.#inTransaction(`(${LOCK_SPACE}, 0)`, async () => {
      if (!(await ownSchema(this.#query))) await createSchema(this.#query, this.location, marker);
    });
  }

  async replaceMarker(marker: NewMarker): Promise<void> {
    await writeMarker(this.#query, this.#schema.name, marker);
    await this.#commitSoFar();
  }

  blobs(keyId?: string): Blobs {
    const table = (kind: BlobKind) => tableOf(this.#schema.name, kind, keyId !== undefined);
    return {
      list: async (kind, tag = "") => {
        if (!this.#found) return [];
        const sql = `SELECT name FROM ${table(kind)} WHERE name LIKE $1`;
        return (await this.#query<{ name: string }>(sql, [`${tag}%`])).map(({ name }) => name);
      },
      get: async (kind, names) => {
        if (!names.length) return [];
        const sql = `SELECT name, bytes FROM ${table(kind)} WHERE name = ANY($1)`;
        const found = new Map((await this.#query<NamedBytes>(sql, [names])).map(({ name, bytes }) => [name, bytes]));
        return names.map((name) => found.get(name));
      },
      put: (kind, blobs) => this.#insert(table(kind), blobs),
      remove: async (kind, names) => {
        if (!names.length) return;
        await this.#query(`DELETE FROM ${table(kind)} WHERE name = ANY($1)`, [names]);
        await this.#commitSoFar();
      },
    };
  }

  async markerRemedy(): Promise<string | undefined> {
    this.#found ??= await ownSchema(this.#query);
    if (!this.#found) return undefined;
    const { name } = this.#found;
    const tables = await this.#query("SELECT WHERE to_regclass($1) IS NOT NULL", [tableOf(name, "states", true)]);
    return tables.length ? `Restore the table ${name}.format from a backup of the database.` : undefined;
  }

  /** Deleted rows stay in a table's files, and samples of them in its statistics. Both go with the table. */
  async wipeClear(): Promise<void> {
    const { name } = this.#schema;
    const tables = BLOB_KINDS.map((kind) => tableOf(name, kind, false));
    await this.#query(`DROP TABLE ${tables.join(", ")}; ${createBlobTables(name, false)}`);
    await this.#commitSoFar();
  }

  hideHost(): void {}

  async withLock<T>(mode: LockMode, work: () => Promise<T>): Promise<T> {
    const { name, id } = this.#schema;
    // An older Baton takes lock 1.
    const key = name === FIRST_SCHEMA ? 1 : id;
    return this.#inTransaction(`${mode === "shared" ? "_shared" : ""}(${LOCK_SPACE}, ${key})`, work);
  }

  close(): Promise<void> {
    return this.#client.end();
  }

  get #schema(): Schema {
    if (!this.#found) throw noArchive(this.location);
    return this.#found;
  }

  async #insert(table: string, blobs: readonly NamedBytes[]): Promise<void> {
    // In one order, so that two writers of the same rows cannot deadlock.
    const rows = [...new Map(blobs.map(({ name, bytes }) => [name, bytes]))].sort(([a], [b]) => (a < b ? -1 : 1));
    for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
      const group = rows.slice(at, at + ROWS_PER_INSERT);
      await this.#query(
        `INSERT INTO ${table} AS stored VALUES ${group.map((_, row) => `($${2 * row + 1}, $${2 * row + 2})`)}
         ON CONFLICT (name) DO UPDATE SET bytes = excluded.bytes WHERE stored.bytes <> excluded.bytes`,
        group.flat(),
      );
      await this.#commitSoFar();
    }
  }

  #inTransaction<T>(lock: string, work: () => Promise<T>): Promise<T> {
    // Postgres grants a connection any lock that it already holds, so callers on this one take turns.
    const result = this.#lastLock.then(async () => {
      try {
        await this.#query(`${BEGIN}; SELECT pg_advisory_xact_lock${lock}`);
        this.#lock = lock;
        const value = await work();
        await this.#query("COMMIT");
        return value;
      } catch (error) {
        // This fails only if the connection is gone, and the lock with it.
        await this.#query("ROLLBACK").catch(() => {});
        throw error;
      } finally {
        this.#lock = undefined;
      }
    });
    this.#lastLock = result.catch(() => {});
    return result;
  }

  /**
   * Commits and keeps the lock: a session lock carries it over to the next transaction. That one cannot outlive the
   * client, since all this is one message, which the server runs to its end and a pooler does not split.
   */
  async #commitSoFar(): Promise<void> {
    const lock = this.#lock;
    if (!lock) return;
    await this.#query(`SELECT pg_advisory_lock${lock}; COMMIT; ${BEGIN};
                       SELECT pg_advisory_xact_lock${lock}; SELECT pg_advisory_unlock${lock}`);
  }

  readonly #query: Query = async (sql, values) => {
    // A client takes one query at a time.
    const result = this.#lastQuery.then(() => this.#client.query(sql, values));
    this.#lastQuery = result.catch(() => {});
    try {
      return (await result).rows;
    } catch (cause) {
      if (codeOf(cause) === LOCK_NOT_AVAILABLE) throw busy(this.location);
      const reason = cause instanceof pg.DatabaseError ? cause.message : `the connection was lost (${reasonOf(cause)})`;
      throw new SessionArchiveError("database", `The archive at ${this.location} failed: ${reason}`, { cause });
    }
  };
}
