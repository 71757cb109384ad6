import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { SessionImportError } from "../errors.ts";

const BUSY_WAIT_MS = 2000;

export type Query = <Row>(sql: string, ...values: string[]) => Row[];

/** Runs `use` on one state of another agent's database, which that agent may be writing. */
export async function readDatabase<Result>(path: string, use: (query: Query) => Result): Promise<Result> {
  const { default: Database } = await import("libsql").catch((cause) => {
    const message = `Reading ${path} needs SQLite, and libsql's binary for this platform is missing`;
    throw new SessionImportError("no-sqlite", message, { cause });
  });
  // With no log there is no writer, and a reader that looked for one would leave a log and its index behind.
  const hasLog = existsSync(`${path}-wal`) || existsSync(`${path}-journal`);
  let database: InstanceType<typeof Database> | undefined;
  try {
    const opened = new Database(`file:${pathToFileURL(path).pathname}?mode=ro${hasLog ? "" : "&immutable=1"}`);
    database = opened;
    opened.exec(`PRAGMA busy_timeout = ${BUSY_WAIT_MS}; BEGIN`);
    return use((sql, ...values) => opened.prepare(sql).all(values) as never);
  } catch (cause) {
    if (cause instanceof SessionImportError) throw cause;
    throw new SessionImportError("unreadable-database", `${path} cannot be read: ${(cause as Error).message}`, {
      cause,
    });
  } finally {
    // The connection outlives `close` until its statements are collected, and would keep the log from being trimmed.
    if (database?.inTransaction) database.exec("ROLLBACK");
    database?.close();
  }
}
