import { type FactRow, IN_HEADER } from "../facts/fact-collector.ts";
import { type Block, blockId, idRange, KINDS, kindOf, type Passage, passagesIn, sessionOf, unpack } from "./blocks.ts";
import type { Database, SqlValue } from "./database.ts";
import { writePrints } from "./prints.ts";
import type { ReadResult, ReadTask } from "./records.ts";
import { FACT_TABLES, type FactTable } from "./schema.ts";
import { addWords, createWordsTable, wordsTableOf } from "./words.ts";

const ROWS_AT_ONCE = 8;

/** Stores a session's text and facts in a transaction. With `losesText`, the deleted words must then be wiped. */
export function writeText(
  database: Database,
  session: number,
  content: ReadResult["content"],
  goesOnFrom: ReadTask["earlier"],
): { sizes: number[]; losesText: boolean } {
  createWordsTable(database, wordsTableOf(session));
  const blocks = new Map(content?.blocks.map((block) => [blockId(session, block.place), block]));
  const sql = "SELECT id, checksum FROM blocks WHERE id BETWEEN ? AND ?";
  let losesText = false;
  const sizes = KINDS.map((kind) => {
    const kept = goesOnFrom?.open[kind]?.ordinal ?? 0;
    const [lowest, highest] = idRange(session, kind);
    for (const [id, checksum] of database.rows<[number, number]>(sql, lowest + kept, highest)) {
      const block = blocks.get(id);
      if (block?.checksum === checksum) blocks.delete(id);
      else {
        losesText ||= !goesOnFrom && !(block && startsWith(unpack(block.packed), passagesIn(database, id)));
        removeBlock(database, id);
      }
    }
    return kept + (content?.blocks.filter(({ place }) => kindOf(place) === kind).length ?? 0);
  });
  for (const [id, block] of blocks) addBlock(database, id, block);

  const from = goesOnFrom?.checkpoint.entries ?? 0;
  writePrints(database, session, from, content?.prints);
  for (const table of Object.keys(FACT_TABLES) as FactTable[]) {
    database.run(`DELETE FROM ${table} WHERE session = ? AND position >= ?`, session, from);
    database.run(`DELETE FROM ${table} WHERE session = ? AND position = ?`, session, IN_HEADER);
    addFacts(database, table, session, content?.facts[table] ?? []);
  }
  return { sizes, losesText };
}

/** Not from JSON with `INSERT … SELECT`: such a statement makes FTS5 write out all that it has gathered. */
function addFacts(database: Database, table: FactTable, session: number, rows: FactRow[]): void {
  const row = `(?, ?${", ?".repeat(FACT_TABLES[table].columns.length)})`;
  for (let at = 0; at < rows.length; ) {
    const count = rows.length - at >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
    const values: SqlValue[] = [];
    for (const end = at + count; at < end; at++) values.push(session, ...(rows[at] as FactRow));
    database.run(`INSERT INTO ${table} VALUES ${Array(count).fill(row)}`, ...values);
  }
}

const startsWith = (passages: Passage[], start: Passage[]): boolean =>
  start.every((passage, at) => passages[at]?.text === passage.text);

function addBlock(database: Database, id: number, { checksum, packed, first, last, filter, words }: Block): void {
  database.run("INSERT INTO blocks VALUES (?, ?, ?)", id, checksum, packed);
  database.run("INSERT INTO filters VALUES (?, ?, ?, ?)", id, first, last, filter);
  if (words) addWords(database, id, words);
}

function removeBlock(database: Database, id: number): void {
  for (const table of [wordsTableOf(sessionOf(id)), "blocks", "filters"])
    database.run(`DELETE FROM ${table} WHERE rowid = ?`, id);
}
