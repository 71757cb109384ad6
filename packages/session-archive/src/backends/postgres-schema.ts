import { checkVersion, FORMAT_VERSION, noArchive } from "./backend.ts";

export type Query = <Row>(sql: string, values?: unknown[]) => Promise<Row[]>;

/** The first key of Baton's advisory locks: "bato" in ASCII. */
export const LOCK_SPACE = 0x6261746f;

const blobTable = (name: string): string => `
  CREATE TABLE baton_archive.${name} (name text COLLATE "C" PRIMARY KEY, bytes bytea NOT NULL);
  ALTER TABLE baton_archive.${name} ALTER bytes SET STORAGE EXTERNAL;`;

/** The statements at index N take the schema from version N to N + 1. Add to the list; never change an entry. */
const MIGRATIONS = [
  `CREATE TABLE baton_archive.format (version integer NOT NULL);
   INSERT INTO baton_archive.format VALUES (0);
   ${["pieces", "states", "forgotten", "damaged"].map(blobTable).join("")}`,
];

export async function prepareSchema(query: Query, location: string, create: boolean): Promise<void> {
  const found = await versionOf(query);
  checkVersion(location, found);
  if (found === FORMAT_VERSION) return;
  if (!found && !create) throw noArchive(location);
  // One transaction under a lock: machines that start together migrate once, and a kill leaves no half schema.
  await query(`BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(${LOCK_SPACE}, 0)`);
  const version = await versionOf(query);
  checkVersion(location, version);
  // CREATE SCHEMA IF NOT EXISTS would refuse a role that was given the schema but may not create one.
  const schemas = await query("SELECT FROM pg_namespace WHERE nspname = 'baton_archive'");
  if (!schemas.length) await query("CREATE SCHEMA baton_archive");
  for (const migration of MIGRATIONS.slice(version)) await query(migration);
  await query(`UPDATE baton_archive.format SET version = ${FORMAT_VERSION}; COMMIT`);
}

async function versionOf(query: Query): Promise<number> {
  const tables = await query("SELECT FROM pg_tables WHERE schemaname = 'baton_archive' AND tablename = 'format'");
  if (!tables.length) return 0;
  return (await query<{ version: number }>("SELECT version FROM baton_archive.format"))[0]?.version ?? 0;
}
