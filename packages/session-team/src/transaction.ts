import { connectPostgres, parseLocation } from "@baton/session-archive";
import { codeOf, messageOf } from "@baton/session-store";
import { SessionTeamError } from "./errors.ts";

export const INSUFFICIENT_PRIVILEGE = "42501";
/** Settings last only for the transaction, since a pooler gives the session to someone else after it. */
const SETTINGS = "SET LOCAL synchronous_commit = on; SET LOCAL search_path = pg_catalog";
const DEFAULT_PATIENCE_MS = 20_000;

/** How to reach a team space. The URL means what it does to psql. */
export interface Access {
  url: string;
  /** For the PG variables, and the home folder with `.pgpass`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Also how long a lock is waited for. */
  connectTimeoutMs?: number;
}

export type Query = <Row>(sql: string, values?: unknown[]) => Promise<Row[]>;

/** The URL without its password, which is safe to print and to store. */
export function shownUrl(url: string): string {
  if (/^postgres(ql)?:\/\//i.test(url)) return parseLocation(url).shown;
  throw new SessionTeamError("invalid-location", "A team space is a postgres:// URL.");
}

/** The state of an error that Postgres sent, such as `42501`. */
export const sqlState = (error: unknown): string | undefined => codeOf((error as Error).cause);

/** All that `use` does is stored, or none of it. A `read` sees one state throughout. */
export async function inTransaction<Result>(
  access: Access,
  mode: "read" | "write",
  use: (query: Query) => Promise<Result>,
): Promise<Result> {
  const shown = shownUrl(access.url);
  const client = await connectPostgres(access.url, shown, access).catch((cause) => {
    throw new SessionTeamError("database", messageOf(cause), { cause });
  });
  const query: Query = (sql, values) =>
    client.query(sql, values).then(
      ({ rows }) => rows,
      (cause) => Promise.reject(new SessionTeamError("database", `${shown}: ${messageOf(cause)}`, { cause })),
    );
  try {
    await query(
      `BEGIN ISOLATION LEVEL ${mode === "read" ? "REPEATABLE READ READ ONLY" : "READ COMMITTED"}; ${SETTINGS};
       SET LOCAL lock_timeout = ${Number(access.connectTimeoutMs ?? DEFAULT_PATIENCE_MS)}`,
    );
    const result = await use(query);
    await query("COMMIT");
    return result;
  } finally {
    await client.end();
  }
}
