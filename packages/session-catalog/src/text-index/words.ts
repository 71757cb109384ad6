// FTS5 only marks a row as deleted, and keeps its words until it rewrites the whole table. So the words are spread over
// tables of limited size, and wiping a deleted session costs the same however large the history is.
import { isUnspaced, pairsOf } from "../search/tokens.ts";
import { sessionOf } from "./blocks.ts";
import type { Database } from "./database.ts";

const SESSIONS_PER_TABLE = 4096;
/** Of the sessions as they are stored. Smaller tables are wiped sooner, and fewer are searched sooner. */
const BYTES_PER_TABLE = 160 << 20;
/** It keeps neither the text nor where in it a word stands, since `blocks` has that compressed. */
const COLUMNS = `text, content='', contentless_delete=1, detail=none, tokenize="porter ascii tokenchars '_'"`;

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
    CREATE VIRTUAL TABLE ${table}_terms USING fts5vocab(${table}, row);
    INSERT INTO ${table}(${table}, rank) VALUES ('hashsize', 8388608), ('automerge', 8)`);
}

export function addWords(database: Database, block: number, words: string): void {
  database.run(`INSERT INTO ${wordsTableOf(sessionOf(block))}(rowid, text) VALUES (?, ?)`, block, words);
}

/** Each word once more as `_word_`, which no stemmer changes. That makes the conversation's vocabulary, to mend typos by. */
export const spellingsIn = (words: string): string =>
  (words.match(/(?<!\S)[^\s\d]{4,40}(?!\S)/g) ?? []).map((word) => `_${word}_`).join(" ");

/** Rewrites the table without the rows that were deleted from it. */
export function wipeDeletedWords(database: Database, table: string): void {
  database.exec(`INSERT INTO ${table}(${table}) VALUES ('optimize')`);
}

/** Reads the tables that hold these sessions, and so others too. */
export function wordIndex(
  database: Database,
  sessions: number[],
): { blocksWith(words: string[], isPrefix: boolean): number[]; vocabulary(start: string): string[] } {
  const tables = [...new Set(sessions.sort((a, b) => a - b).map(wordsTableOf))];
  const known = new Map<string, string[]>();
  return {
    blocksWith(words, isPrefix) {
      const pairs = pairsOf(words);
      const wanted = [...pairs, ...words.filter((word) => pairs.length === 0 || !isUnspaced(word))];
      const query = wanted.map((word) => `"${word}"${isPrefix && word === words.at(-1) ? "*" : ""}`).join(" AND ");
      return ([] as number[]).concat(
        ...tables.map((table) => database.json<number[]>(`SELECT json_group_array(rowid) FROM ${table}(?)`, query)),
      );
    },
    vocabulary(start) {
      const wordsIn = (table: string): string[] => {
        const sql = `SELECT group_concat(term, '') FROM ${table}_terms WHERE term > ? AND term < ?`;
        return database.text(sql, `_${start}`, `_${start}\u{10ffff}`)?.slice(1, -1).split("__") ?? [];
      };
      const words = known.get(start) ?? [...new Set(tables.flatMap(wordsIn))];
      known.set(start, words);
      return words;
    },
  };
}
