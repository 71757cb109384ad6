import { systemCode } from "@baton/session-store";
import { databaseProblem, isSmall, type Query, readDatabase } from "../files/sqlite.ts";
import { type Activity, sessionsAmong } from "../files/stored-sessions.ts";
import { problemUnlessAbsent } from "../files/walk.ts";
import { unknownLayout } from "../problem.ts";
import { layoutOf } from "./database.ts";
import type { Product } from "./places.ts";
import type { StoreDiscovery } from "./store.ts";

const ROUGH_ROW_BYTES = 1500;

/** The database's sessions, of both versions. */
export async function discoverIn(path: string, product: Product): Promise<StoreDiscovery> {
  try {
    return readDatabase(path, (query) => {
      const { tables, version1, version2 } = layoutOf(query);
      const isNewer = (name: string): boolean => /^session_v\d+$/.test(name) && name !== version2;
      const newer = [...tables].filter((name) => isNewer(name) && hasRows(query, name));
      const problems = newer.map((name) =>
        unknownLayout(`${path} (table ${name})`, `a newer ${product.name} wrote it`),
      );
      if (tables.size > 0 && !version1 && !version2 && newer.length === 0) throw new Error("no such table: session");

      const isCounted = tables.has("event_sequence") && hasRows(query, "event_sequence") && !isSmall(query);
      const contents = ["session_message", "session_part"].filter((name) => tables.has(name));
      const olderContents = ["message", "part", ...(product.mixesVersions ? contents : [])];
      const rows = new Map<string, Activity>();
      for (const row of [
        ...(version1 ? query<Activity>(activity(version1, olderContents, isCounted)) : []),
        ...(version2 ? query<Activity>(activity(version2, contents, isCounted)) : []),
      ]) {
        // Version 1 can go on with a session that was migrated.
        const { state = "", updated = 0 } = rows.get(row.id) ?? {};
        rows.set(row.id, { ...row, state: `${state}${row.state}`, updated: Math.max(updated, row.updated) });
      }
      return { sessions: sessionsAmong([...rows.values()], () => path), problems, ids: [...rows.keys()] };
    });
  } catch (error) {
    const { cause } = error as Error;
    const problem = systemCode(cause) ? problemUnlessAbsent(path, cause) : databaseProblem(path, error);
    return { sessions: [], problems: problem ? [problem] : [] };
  }
}

const hasRows = (query: Query, table: string): boolean => query(`SELECT 1 FROM ${table} LIMIT 1`).length > 0;

/**
 * A change to an earlier message or part leaves the session's own time as it was. The rows' times show it, but no index
 * has them. So a large database is asked for opencode's count of each session's changes, if it keeps one.
 */
function activity(sessions: string, contents: string[], isCounted: boolean): string {
  const [messages] = contents;
  const each = (value: string): string =>
    contents.map((table) => `(SELECT ${value} FROM ${table} WHERE session_id = s.id)`).join(" + ");
  // The remainder keeps the sum exact, and the offset keeps SQLite from working out each value twice.
  const edits = isCounted
    ? "(SELECT seq FROM event_sequence WHERE aggregate_id = s.id)"
    : each("total(time_updated % 1000000007)");
  return `
    SELECT id, parent, max(updated, coalesce(written, 0)) AS updated, items * ${ROUGH_ROW_BYTES} AS size,
      printf('%s %s %s %s %s %s;', updated, written, items, edits, title, undone) AS state
    FROM (
      SELECT id, parent_id AS parent, time_updated AS updated, title, revert AS undone,
        ${each("count(*)")} AS items, ${edits} AS edits,
        (SELECT time_updated FROM ${messages} WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 1) AS written
      FROM ${sessions} s LIMIT -1 OFFSET 0)`;
}
