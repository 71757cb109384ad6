import { mkdirSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import type Sqlite from "libsql";
import { Database, IndexFault, orFault } from "./database.ts";
import { SCHEMA, SCHEMA_VERSION } from "./schema.ts";

export const IN_MEMORY = ":memory:";
const LOCK_WAIT_MS = 3000;

/** Whether a fault says nothing against what the file holds. */
export const isOutOfReach = ({ code }: IndexFault): boolean =>
  /^SQLITE_(BUSY|LOCKED|READONLY|CANTOPEN|FULL|IOERR|PERM)|^E[A-Z]+$/.test(code);

const OTHER_VERSION = "another version of Baton made it";
export const isOtherVersion = ({ message }: IndexFault): boolean => message === OTHER_VERSION;

/** Emptied rather than removed: another process may have it open, and must go on sharing its locks. */
export const emptyIndex = (path: string): void => unlessFailing(() => truncateSync(path));

// The default rollback journal is kept: a write-ahead log would hold deleted text, and fails on network drives.
export function connect(Driver: typeof Sqlite, path: string): Database {
  if (path !== IN_MEMORY) {
    orFault(() => mkdirSync(dirname(path), { recursive: true, mode: 0o700 }));
    // SQLite would make it readable by all. Its journal takes the same mode.
    unlessFailing(() => writeFileSync(path, "", { flag: "wx", mode: 0o600 }));
  }
  const database = new Database(orFault(() => new Driver(path)));
  database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA cache_size = -16384;
    PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL`);
  return database;
}

/** Gives an empty file its tables. Says whether it was empty. */
export function prepareSchema(database: Database, path: string): boolean {
  const version = (): number | undefined => database.rows<[number]>("PRAGMA user_version")[0]?.[0];
  if (version() === SCHEMA_VERSION) return false;
  database.exec("PRAGMA page_size = 2048; PRAGMA auto_vacuum = FULL");
  database.transaction("write", () => {
    if (version() === 0) database.exec(`${SCHEMA}; PRAGMA user_version = ${SCHEMA_VERSION}`);
    if (version() !== SCHEMA_VERSION) throw new IndexFault(OTHER_VERSION);
  });
  // Whatever another version cached beside it holds text that nothing would remove any more.
  for (const name of path === IN_MEMORY ? [] : orFault(() => readdirSync(dirname(path))))
    if (!name.startsWith(basename(path))) orFault(() => rmSync(join(dirname(path), name), { force: true }));
  return true;
}
