import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { jsonl } from "@baton/test-support";
import Database from "libsql";

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** A format's `store`, for an agent that keeps a session's records in the file of this name. */
export const fileAt = (name) => (home, records) => put(join(home, name), jsonl(records));

/** Makes a database with a log, as agents have them, and gives the open connection. */
export function databaseAt(path, schema) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; ${schema}`);
  // A prepared statement would keep the connection open after `close`, until it is collected at some later moment.
  const insert = (table, ...values) => database.exec(`INSERT OR REPLACE INTO ${table} VALUES (${values.map(literal)})`);
  return { database, insert };
}

function literal(value) {
  if (value instanceof Uint8Array) return `x'${Buffer.from(value).toString("hex")}'`;
  return typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : `${value ?? "NULL"}`;
}
