import { crc32 } from "node:zlib";

/** Raise it whenever the same session would give another outline, or other passages, words, filters or facts. */
const EXTRACTION_VERSION = 8;

/**
 * The tables of facts about sessions, each with its own columns and any further SQL. Every one starts with the columns
 * `session` and `position`, by which its rows are replaced. `facts/extract.ts` says where the rows come from.
 */
export const FACT_TABLES = {
  traits: { columns: ["name TEXT", "value TEXT"], more: "CREATE INDEX traits_by_name ON traits(name, value, session)" },
  charges: {
    columns: [
      ...["response INTEGER", "likeness INTEGER", "provider TEXT", "model TEXT", "time INTEGER", "input INTEGER"],
      ...["output INTEGER", "cacheRead INTEGER", "cacheWrite INTEGER", "cacheWrite1h INTEGER", "cost REAL"],
      ...["tier TEXT", "prompt INTEGER"],
    ],
    more: "CREATE INDEX charges_by_response ON charges(response); CREATE INDEX charges_by_likeness ON charges(likeness)",
  },
  edits: { columns: ["entry TEXT", "call INTEGER", "time INTEGER", "path TEXT", "flags INTEGER", "tokens BLOB"] },
  commits: {
    columns: [
      "entry TEXT",
      "call INTEGER",
      "time INTEGER",
      "ended INTEGER",
      "hash TEXT",
      "subject INTEGER",
      "sure INTEGER",
    ],
  },
} satisfies Record<string, { columns: string[]; more?: string }>;

export type FactTable = keyof typeof FACT_TABLES;

const factTables = Object.entries<{ columns: string[]; more?: string }>(FACT_TABLES).map(
  ([name, { columns, more = "" }]) => `
    CREATE TABLE ${name}(session INTEGER, position INTEGER, ${columns.join(", ")});
    CREATE INDEX ${name}_by_session ON ${name}(session, position);
    ${more};`,
);

// A block's id is the same in `blocks`, `filters` and the tables of words.
export const SCHEMA = `
  CREATE TABLE sessions(id INTEGER PRIMARY KEY, locator TEXT UNIQUE, size INTEGER, record TEXT, checkpoint TEXT);
  CREATE TABLE memos(source TEXT PRIMARY KEY, memo TEXT);
  CREATE TABLE notes(locator TEXT PRIMARY KEY, note BLOB);
  CREATE TABLE blocks(id INTEGER PRIMARY KEY, checksum INTEGER, passages BLOB);
  CREATE TABLE filters(id INTEGER PRIMARY KEY, first INTEGER, last INTEGER, bits BLOB);
  CREATE TABLE prints(session INTEGER PRIMARY KEY, prints BLOB);
  ${factTables.join("")}`;

/** Differs for an index that any other version of Baton would have built differently. Never 0, as in an empty file. */
export const SCHEMA_VERSION = (crc32(SCHEMA, EXTRACTION_VERSION) >>> 1) | 1;
