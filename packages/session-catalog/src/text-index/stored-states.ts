import type { Database } from "./database.ts";
import type { Basis } from "./read-for-index.ts";

/** What the index holds of one stored form of a session. */
export interface StoredState {
  /** Its id in the tables. */
  id: number;
  stamp: string | null;
  basis: Basis;
  /** Its number of blocks of each kind. */
  sizes: number[];
}

type States = ReadonlyMap<string, StoredState>;

const lastRead = new WeakMap<Database, { edition: string; states: States }>();

/** By locator. It is the same object for as long as neither this connection nor another has written. */
export function storedStates(database: Database): States {
  const edition = String(database.rows("SELECT data_version, total_changes() FROM pragma_data_version"));
  const last = lastRead.get(database);
  if (last?.edition === edition) return last.states;
  const sql = "SELECT json_group_array(json_array(locator, id, stamp, json(basis), json(sizes))) FROM sessions";
  const rows = database.json<[string, number, string | null, Basis, number[]][]>(sql);
  const states = new Map(rows.map(([locator, id, stamp, basis, sizes]) => [locator, { id, stamp, basis, sizes }]));
  lastRead.set(database, { edition, states });
  return states;
}
