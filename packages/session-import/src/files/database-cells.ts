// Reads and changes the text in another agent's database without knowing its columns.
import { realpathSync } from "node:fs";
import type Sqlite from "libsql";
import { BUSY_WAIT_MS, queryOn, readDatabase, sqliteFor } from "./sqlite.ts";

/** A row's texts and blobs, by column. */
type Cells = Map<string, Buffer>;
/** Gives a cell's new bytes, if it is to change. */
export type CellChange = (bytes: Buffer, column: string) => Buffer | undefined;

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Visits each row of these tables, and changes nothing. */
export async function readCells(
  path: string,
  tables: RegExp,
  visit: (cells: Cells, table: string) => void,
): Promise<void> {
  return readDatabase(path, (_, database) => {
    for (const { name } of tablesIn(database, tables))
      for (const { cells } of rowsOf(database, name)) visit(cells, name);
  });
}

/** Changes cells in one transaction, and leaves none of their old bytes in free pages, a search index or the log. */
export function changeCells(path: string, tables: RegExp, change: CellChange): void {
  const database = new (sqliteFor(path))(realpathSync(path));
  try {
    database.exec(`PRAGMA busy_timeout = ${BUSY_WAIT_MS}; PRAGMA secure_delete = ON; PRAGMA foreign_keys = OFF`);
    // Done first too: if it fails for room or a lock, the rows still tell a later run what to look for.
    dropOldPages(database);
    database.exec("BEGIN IMMEDIATE");
    for (const { name } of tablesIn(database, tables)) changeTable(database, name, change);
    for (const { name } of tablesIn(database, /^/).filter(({ sql }) => /\bUSING\s+fts[345]\b/i.test(sql)))
      database.exec(`INSERT INTO ${quoted(name)}(${quoted(name)}) VALUES ('rebuild')`);
    database.exec("COMMIT");
    dropOldPages(database);
  } finally {
    if (database.inTransaction) database.exec("ROLLBACK");
    database.close();
  }
}

function dropOldPages(database: Sqlite.Database): void {
  database.exec("VACUUM");
  const [[isBusy] = []] = database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").raw().all([]) as number[][];
  if (isBusy) throw new Error("another program is reading it, so its log cannot be emptied");
}

function changeTable(database: Sqlite.Database, table: string, change: CellChange): void {
  const changes: { column: string; bytes: Buffer; row: Row }[] = [];
  for (const row of rowsOf(database, table)) {
    for (const [column, cell] of row.cells) {
      const bytes = change(cell, column);
      if (bytes) changes.push({ column: quoted(column), bytes, row: { ...row, cells: new Map() } });
    }
  }
  for (const { column, bytes, row } of changes) {
    const value = `iif(typeof(${column}) = 'text', CAST(?1 AS TEXT), ?1)`;
    database.prepare(`UPDATE ${quoted(table)} SET ${column} = ${value} WHERE ${row.condition}`).run([bytes]);
  }
}

function tablesIn(database: Sqlite.Database, names: RegExp): { name: string; sql: string }[] {
  const all = queryOn(database)<{ name: string; sql: string }>(
    "SELECT name, sql FROM sqlite_schema WHERE type = 'table'",
  );
  return all.filter(({ name }) => names.test(name));
}

interface Row {
  /** SQL that selects this row alone. */
  condition: string;
  cells: Cells;
}

/** Everything comes as bytes, since libsql ends the process on text that is not valid UTF-8. */
function* rowsOf(database: Sqlite.Database, table: string): Generator<Row> {
  const query = queryOn(database);
  const columns = query<{ name: string; pk: number }>("SELECT name, pk FROM pragma_table_info(?)", table);
  const hasRowids = !query<{ wr: number }>("SELECT wr FROM pragma_table_list(?)", table)[0]?.wr;
  const keys = hasRowids ? ["rowid"] : columns.filter(({ pk }) => pk > 0).map(({ name }) => quoted(name));
  const values = [
    `CAST(${keys.map((key) => `quote(${key})`).join(" || ',' || ")} AS BLOB)`,
    ...columns.map(
      ({ name }) => `iif(typeof(${quoted(name)}) IN ('text', 'blob'), CAST(${quoted(name)} AS BLOB), NULL)`,
    ),
  ];
  for (const row of database
    .prepare(`SELECT ${values} FROM ${quoted(table)}`)
    .raw()
    .iterate([])) {
    const [key, ...cells] = (row as (ArrayBuffer | null)[]).map((value) => value && Buffer.from(value));
    const named = columns.flatMap(({ name }, at) => (cells[at] ? [[name, cells[at]] as const] : []));
    yield { condition: `(${keys}) = (${key})`, cells: new Map(named) };
  }
}
