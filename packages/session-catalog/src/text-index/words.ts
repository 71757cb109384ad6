// FTS5 only marks a row as deleted, and keeps its words until it rewrites the whole table. So the words are spread over
// tables of limited size, and wiping a deleted session costs the same however large the history is.
import { indexedText } from "../search/tokens.ts";
import { sessionOf } from "./blocks.ts";
import type { Database } from "./database.ts";

const SESSIONS_PER_TABLE = 4096;
/** Of the sessions as they are stored. Smaller tables are wiped sooner, and fewer are searched sooner. */
const BYTES_PER_TABLE = 160 << 20;
/** It keeps no text, since `blocks` has that compressed. */
const COLUMNS = "text, content='', contentless_delete=1, tokenize='porter unicode61 remove_diacritics 2'";

export const wordsTableOf = (session: number): string => `words_${Math.floor(session / SESSIONS_PER_TABLE)}`;

/** Gives the ids for the new sessions of one transaction. An id also says which table gets the session's words. */
export function idSource(database: Database): (size: number) => number {
  let next = database.json<number>("SELECT ifnull(max(id), 0) + 1 FROM sessions");
  const firstOfTable = (): number => next - (next % SESSIONS_PER_TABLE);
  let bytes = database.json<number>("SELECT total(size) FROM sessions WHERE id >= ?", firstOfTable());
  return (size) => {
    if (bytes >= BYTES_PER_TABLE && next !== firstOfTable()) next = firstOfTable() + SESSIONS_PER_TABLE;
    bytes = size + (next === firstOfTable() ? 0 : bytes);
    return next++;
  };
}

export function createWordsTable(database: Database, table: string): void {
  if (database.rows("SELECT 1 FROM sqlite_schema WHERE name = ?", table).length > 0) return;
  database.exec(`CREATE VIRTUAL TABLE ${table} USING fts5(${COLUMNS});
    INSERT INTO ${table}(${table}, rank) VALUES ('hashsize', 8388608), ('automerge', 8)`);
}

export function addWords(database: Database, block: number, texts: string[]): void {
  database.run(`INSERT INTO ${wordsTableOf(sessionOf(block))}(rowid, text) VALUES (?, ?)`, block, indexedText(texts));
}

/** Rewrites the table without the rows that were deleted from it. */
export function wipeDeletedWords(database: Database, table: string): void {
  database.exec(`INSERT INTO ${table}(${table}) VALUES ('optimize')`);
}

/** Gives a function from an FTS5 query to the ids of the blocks that match, rising. All of these sessions' are among them. */
export function wordMatcher(database: Database, sessions: number[]): (query: string) => number[] {
  const tables = [...new Set(sessions.sort((a, b) => a - b).map(wordsTableOf))];
  const matchesIn = (table: string, query: string): number[] =>
    database.json<number[]>(`SELECT json_group_array(rowid) FROM ${table}(?)`, query);
  return (query) => ([] as number[]).concat(...tables.map((table) => matchesIn(table, query)));
}
