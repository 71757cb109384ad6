import { randomBytes } from "node:crypto";
import { codeOf } from "@baton/session-store";
import pg from "pg";
import { SessionArchiveError } from "../errors.ts";
import { BLOB_KINDS, type NewMarker } from "./backend.ts";

export type Query = <Row>(sql: string, values?: unknown[]) => Promise<Row[]>;

/** The first role's archive lies where releases that know only one look for it. */
export const FIRST_SCHEMA = "baton_archive";
const INSUFFICIENT_PRIVILEGE = "42501";

export interface Schema {
  /** Needs no quotes. */
  readonly name: string;
  readonly id: number;
  readonly isOwned: boolean;
  /** Whether this role has an archive in it. Null if nobody has. */
  readonly isOwnArchive: boolean | null;
}

/** Archives are told apart by who owns them, since any role could take the name that another would get. */
const schemas = (query: Query): Promise<Schema[]> =>
  query(`SELECT nspname AS name, n.oid::int AS id, pg_get_userbyid(nspowner) = current_user AS "isOwned",
           pg_get_userbyid(relowner) = current_user AS "isOwnArchive"
         FROM pg_namespace n LEFT JOIN pg_class ON relnamespace = n.oid AND relname = 'format'
         WHERE nspname ~ '^${FIRST_SCHEMA}(_[a-z0-9_]+)?$' ORDER BY nspname`);

export async function ownSchema(query: Query): Promise<Schema | undefined> {
  return (await schemas(query)).find((one) => one.isOwnArchive && (one.isOwned || one.name === FIRST_SCHEMA));
}

export const tableOf = (schema: string, kind: string, isEncrypted: boolean): string =>
  `${schema}.${isEncrypted ? "encrypted_" : ""}${kind}`;

export const createBlobTables = (schema: string, isEncrypted: boolean): string =>
  BLOB_KINDS.map((kind) => tableOf(schema, kind, isEncrypted))
    .map(
      (table) => `CREATE TABLE IF NOT EXISTS ${table} (name text COLLATE "C" PRIMARY KEY, bytes bytea NOT NULL);
                  ALTER TABLE ${table} ALTER bytes SET STORAGE EXTERNAL;`,
    )
    .join("");

/** Inside a transaction. Takes an empty schema that the role was given, or else makes one. */
export async function createSchema(query: Query, location: string, marker: NewMarker): Promise<void> {
  const all = await schemas(query);
  const name = all.find((one) => one.isOwned && one.isOwnArchive === null)?.name ?? (await make(query, location, all));
  await query(`CREATE TABLE ${name}.format (version integer NOT NULL); INSERT INTO ${name}.format VALUES (1);
               ${createBlobTables(name, false)}`);
  // The database's default privileges may have let others in.
  const others = await query<{ role: string }>(
    `SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
     FROM pg_namespace, aclexplode(nspacl) WHERE nspname = $1 AND grantee <> nspowner`,
    [name],
  );
  for (const { role } of others) await query(`REVOKE ALL ON SCHEMA ${name} FROM ${role} CASCADE`);
  if (marker.keyId) await writeMarker(query, name, marker);
}

async function make(query: Query, location: string, taken: readonly Schema[]): Promise<string> {
  const [{ role, database } = { role: "", database: "" }] = await query<{ role: string; database: string }>(
    "SELECT current_user AS role, current_database() AS database",
  );
  const personal = `${FIRST_SCHEMA}_${role.toLowerCase().replace(/\W/g, "_").slice(0, 40)}`;
  const name =
    [FIRST_SCHEMA, personal].find((name) => !taken.some((schema) => schema.name === name)) ??
    `${personal}_${randomBytes(4).toString("hex")}`;
  try {
    await query(`CREATE SCHEMA ${name}`);
    return name;
  } catch (cause) {
    if (codeOf((cause as Error).cause) !== INSUFFICIENT_PRIVILEGE) throw cause;
    const [who, where] = [role, database].map(pg.escapeIdentifier);
    throw new SessionArchiveError(
      "database",
      `The role ${role} may not make a schema for its archive at ${location}\nAn administrator can run: CREATE SCHEMA ${name} AUTHORIZATION ${who}; or GRANT CREATE ON DATABASE ${where} TO ${who};`,
      { cause },
    );
  }
}

/** Inside a transaction. Format 1 has only the column `version`, which is all that an older Baton reads. */
export async function writeMarker(query: Query, schema: string, { text, version }: NewMarker): Promise<void> {
  await query(`ALTER TABLE ${schema}.format ADD IF NOT EXISTS marker text; ${createBlobTables(schema, true)}`);
  await query(`UPDATE ${schema}.format SET version = $1, marker = $2`, [version, text]);
}
