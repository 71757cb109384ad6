import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { unlessFailing } from "../files.ts";
import { Database, IndexFault, loadSqlite, orFault } from "./database.ts";
import { SCHEMA, SCHEMA_VERSION } from "./schema.ts";

const LOCK_WAIT_MS = 3000;
/** Failures that say nothing against what the file holds. */
const OUT_OF_REACH = /^SQLITE_(BUSY|LOCKED|READONLY|CANTOPEN|FULL|IOERR|PERM)|^E[A-Z]+$/;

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
  const workOn = async (file: string): Promise<Result> => {
    const database = new Database(orFault(() => new Sqlite(file)));
    try {
      prepare(database);
      return await work(database);
    } finally {
      database.close();
    }
  };
  for (const isLastTry of [false, true]) {
    try {
      orFault(() => mkdirSync(dirname(path), { recursive: true, mode: 0o700 }));
      // SQLite would make it readable by all. Its journal takes the same mode.
      unlessFailing(() => writeFileSync(path, "", { flag: "wx", mode: 0o600 }));
      return await workOn(path);
    } catch (error) {
      if (!(error instanceof IndexFault)) throw error;
      if (isLastTry || OUT_OF_REACH.test(error.code)) {
        onBypass?.(error.message);
        break;
      }
      // Emptied rather than removed: another process may have it open, and must go on sharing its locks.
      unlessFailing(() => truncateSync(path));
    }
  }
  return workOn(":memory:");
}

// The default rollback journal is kept: a write-ahead log would hold deleted text, and fails on network drives.
function prepare(database: Database): void {
  database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA page_size = 8192; PRAGMA cache_size = -16384;
    PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL`);
  const version = (): number | undefined => database.rows<[number]>("PRAGMA user_version")[0]?.[0];
  if (version() === SCHEMA_VERSION) return;
  database.transaction("write", () => {
    if (version() === 0) database.exec(`${SCHEMA}; PRAGMA user_version = ${SCHEMA_VERSION}`);
    if (version() !== SCHEMA_VERSION) throw new IndexFault("another version of Baton made it");
  });
}
