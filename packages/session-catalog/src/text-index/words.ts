// FTS5 only marks a row as deleted, and keeps its words until it rewrites the whole table. So the words are spread over
// tables of a few sessions each, and wiping a deleted session costs the same however large the history is.
import { indexedText } from "../search/tokens.ts";
import { sessionOf } from "./blocks.ts";
import type { Database } from "./database.ts";

const SESSIONS_PER_TABLE = 128;
/** It keeps no text, since `blocks` has that compressed. */
const COLUMNS = "text, content='', contentless_delete=1, tokenize='porter unicode61 remove_diacritics 2'";

export const wordsTableOf = (session: number): string => `words_${Math.floor(session / SESSIONS_PER_TABLE)}`;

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
