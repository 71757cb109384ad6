import { IN_HEADER } from "../facts/fact-collector.ts";
import { indexedText } from "../search/tokens.ts";
import { type Block, blockId, idRange, KINDS, kindOf, type Passage, passagesIn, unpack } from "./blocks.ts";
import type { Database } from "./database.ts";
import type { IndexResult, IndexTask } from "./read-for-index.ts";
import { FACT_TABLES, type FactTable } from "./schema.ts";

/** Stores what a task read, and says whether text has gone that `purge` must wipe. Call it in a transaction. */
export function writeSession(database: Database, { file, prior }: IndexTask, result: IndexResult): boolean {
  const { content, reading, cacheable, basis } = result;
  const goesOn = content?.whole === false ? prior : undefined;
  const [stored] = database.rows<[number, string]>("SELECT id, reading FROM sessions WHERE locator = ?", file.locator);
  // Another process has read on meanwhile, and these blocks no longer fit onto its.
  if (goesOn && stored?.[1] !== JSON.stringify(goesOn.reading)) return false;
  const session = stored?.[0] ?? database.json<number>("SELECT json(ifnull(max(id), 0) + 1) FROM sessions");

  const blocks = new Map(content?.blocks.map((block) => [blockId(session, block.place), block]));
  let losesText = false;
  const sizes = KINDS.map((kind) => {
    const kept = goesOn?.open[kind]?.ordinal ?? 0;
    const [lowest, highest] = idRange(session, kind);
    const sql = "SELECT id, checksum FROM blocks WHERE id BETWEEN ? AND ?";
    const size = kept + (content?.blocks.filter(({ place }) => kindOf(place) === kind).length ?? 0);
    for (const [id, checksum] of stored ? database.rows<[number, number]>(sql, lowest + kept, highest) : []) {
      const block = blocks.get(id);
      if (block?.checksum === checksum) blocks.delete(id);
      else {
        losesText ||= !goesOn && !(block && startsWith(unpack(block.packed), passagesIn(database, id)));
        removeBlock(database, id);
      }
    }
    return size;
  });
  for (const [id, block] of blocks) addBlock(database, id, block);

  if (stored) removeFacts(database, session, goesOn?.reading.resume?.entries ?? 0);
  for (const [table, rows] of Object.entries(content?.facts ?? {})) {
    const columns = FACT_TABLES[table as FactTable].columns.map((_, at) => `value ->> ${at + 1}`);
    const sql = `INSERT INTO ${table} SELECT ?, value ->> 0, ${columns.join(", ")} FROM json_each(?)`;
    database.run(sql, session, JSON.stringify(rows));
  }
  const stamp = (cacheable && file.stamp) || null;
  const state = [basis, sizes, reading].map((value) => JSON.stringify(value));
  database.run("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?)", session, file.locator, stamp, ...state);
  return losesText;
}

/** Call it in a transaction, and then `purge`. */
export function removeSession(database: Database, locator: string): void {
  for (const [session] of database.rows<[number]>("DELETE FROM sessions WHERE locator = ? RETURNING id", locator)) {
    const sql = "SELECT id FROM blocks WHERE id >= ? AND id < ?";
    for (const [id] of database.rows<[number]>(sql, blockId(session, 0), blockId(session + 1, 0))) {
      removeBlock(database, id);
    }
    removeFacts(database, session, 0);
  }
}

/** FTS5 only marks a row as deleted, and keeps its words until it next rewrites them. This rewrites them all. */
export function purge(database: Database): void {
  database.exec("INSERT INTO words(words) VALUES ('optimize')");
}

const startsWith = (passages: Passage[], start: Passage[]): boolean =>
  start.every((passage, at) => passages[at]?.[4] === passage[4]);

function addBlock(database: Database, id: number, { checksum, packed, first, filter }: Block): void {
  database.run("INSERT INTO blocks VALUES (?, ?, ?)", id, checksum, packed);
  database.run("INSERT INTO filters VALUES (?, ?, ?)", id, first, filter);
  if (kindOf(id) === "lookup") return;
  const words = indexedText(unpack(packed).map((passage) => passage[4]));
  database.run("INSERT INTO words(rowid, text) VALUES (?, ?)", id, words);
}

function removeBlock(database: Database, id: number): void {
  for (const table of ["words", "blocks", "filters"]) database.run(`DELETE FROM ${table} WHERE rowid = ?`, id);
}

function removeFacts(database: Database, session: number, from: number): void {
  for (const table of Object.keys(FACT_TABLES)) {
    database.run(`DELETE FROM ${table} WHERE session = ? AND position >= ?`, session, from);
    database.run(`DELETE FROM ${table} WHERE session = ? AND position = ?`, session, IN_HEADER);
  }
}
