import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import { stampOf } from "../files.ts";
import { Database, IndexFault, loadSqlite, orFault } from "./database.ts";
import { SCHEMA, SCHEMA_VERSION } from "./schema.ts";

const LOCK_WAIT_MS = 3000;
/** Failures that say nothing against what the file holds. */
const OUT_OF_REACH = /^SQLITE_(BUSY|LOCKED|READONLY|CANTOPEN|FULL|IOERR|PERM)|^E[A-Z]+$/;

/**
 * The last connection, for the next query while its file stays as it is. libsql lets go of a closed one only when it
 * is collected, so a server that connected for each query would pile up files and caches.
 */
let idle: { database: Database; stamp: string } | undefined;

/**
 * Runs `work` on the index at `path`. If that is damaged or another version's, it is emptied and `work` starts again.
 * If it is locked or cannot be written, `work` starts again on one in memory, and `onBypass` hears why.
 */
export async function withIndex<Result>(
  path: string,
  work: (database: Database) => Promise<Result>,
  onBypass?: (reason: string) => void,
): Promise<Result> {
  const Sqlite = await loadSqlite();
  const connect = (file: string): Database => new Database(orFault(() => new Sqlite(file)));
  const workOn = (database: Database): Promise<Result> => {
    prepare(database);
    return work(database);
  };
  for (const isLastTry of [false, true]) {
    try {
      orFault(() => mkdirSync(dirname(path), { recursive: true, mode: 0o700 }));
      // SQLite would make it readable by all. Its journal takes the same mode.
      unlessFailing(() => writeFileSync(path, "", { flag: "wx", mode: 0o600 }));
      const database = idle?.stamp === stampOf(statOf(path)) ? idle.database : connect(path);
      if (idle?.database !== database) idle?.database.close();
      idle = undefined;
      try {
        return await workOn(database);
      } finally {
        release(database, path);
      }
    } catch (error) {
      if (!(error instanceof IndexFault)) throw error;
      idle?.database.close();
      idle = undefined;
      if (isLastTry || OUT_OF_REACH.test(error.code)) {
        onBypass?.(error.message);
        break;
      }
      // Emptied rather than removed: another process may have it open, and must go on sharing its locks.
      unlessFailing(() => truncateSync(path));
    }
  }
  return workOn(connect(":memory:"));
}

function release(database: Database, path: string): void {
  idle?.database.close();
  idle = { database, stamp: stampOf(statOf(path)) };
}

// The default rollback journal is kept: a write-ahead log would hold deleted text, and fails on network drives.
function prepare(database: Database): void {
  database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA cache_size = -16384;
    PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL`);
  const version = (): number | undefined => database.rows<[number]>("PRAGMA user_version")[0]?.[0];
  if (version() === SCHEMA_VERSION) return;
  database.exec("PRAGMA page_size = 8192; PRAGMA auto_vacuum = FULL");
  database.transaction("write", () => {
    if (version() === 0) database.exec(`${SCHEMA}; PRAGMA user_version = ${SCHEMA_VERSION}`);
    if (version() !== SCHEMA_VERSION) throw new IndexFault("another version of Baton made it");
  });
}
