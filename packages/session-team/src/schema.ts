import { SessionTeamError } from "./errors.ts";
import { type Access, INSUFFICIENT_PRIVILEGE, inTransaction, type Query, shownUrl, sqlState } from "./transaction.ts";

export const MOST_STORED_BYTES = 64 << 20;
/** An agent's name or a session's id. Both end up in commands that users paste. */
export const PLAIN_WORD = /^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}$/;
/** The key of the advisory lock for a migration: "team" in ASCII. */
const LOCK = 0x7465616d;

/** The first takes a database to version 1, the second to 2, and so on. One that was released is never changed. */
const MIGRATIONS = [
  `CREATE TABLE baton_team.format (version integer NOT NULL);
   INSERT INTO baton_team.format VALUES (0);
   CREATE TABLE baton_team.sessions (
     author text NOT NULL DEFAULT session_user,
     agent text NOT NULL CHECK (agent ~ '${PLAIN_WORD.source}'),
     id text NOT NULL CHECK (id ~ '${PLAIN_WORD.source}'),
     remotes text[] NOT NULL,
     subfolder text NOT NULL CHECK (length(subfolder) <= 4096),
     modified timestamptz NOT NULL CHECK (modified BETWEEN '1970-01-01Z' AND '2200-01-01Z'),
     first_push timestamptz NOT NULL DEFAULT now(),
     content bytea CHECK (octet_length(content) <= ${MOST_STORED_BYTES}),
     digest bytea GENERATED ALWAYS AS (sha256(content)) STORED,
     PRIMARY KEY (author, agent, id)
   ) WITH (toast_tuple_target = 256);
   ALTER TABLE baton_team.sessions ALTER content SET STORAGE EXTERNAL, ALTER digest SET STORAGE PLAIN,
     ENABLE ROW LEVEL SECURITY;
   CREATE POLICY everyones ON baton_team.sessions FOR SELECT TO baton_team USING (content IS NOT NULL);
   CREATE POLICY own ON baton_team.sessions TO baton_team USING (author = session_user)`,
];

/** A member can set neither `author` nor `first_push`. */
const GRANTS = `GRANT USAGE ON SCHEMA baton_team TO baton_team;
  GRANT SELECT ON baton_team.format, baton_team.sessions TO baton_team;
  GRANT INSERT (agent, id, remotes, subfolder, modified, content), UPDATE (remotes, subfolder, modified, content), DELETE
    ON baton_team.sessions TO baton_team`;

/** Makes the role and the schema, or brings the schema up to date. Gives its version before, 0 if absent, and now. */
export function initSpace(
  access: Access,
  migrations: readonly string[] = MIGRATIONS,
): Promise<{ from: number; to: number }> {
  const shown = shownUrl(access.url);
  return inTransaction(access, "write", async (query) => {
    await query(`SELECT pg_advisory_xact_lock(${LOCK})`);
    if ((await query("SELECT FROM pg_roles WHERE rolname = 'baton_team'")).length === 0)
      await query("CREATE ROLE baton_team NOLOGIN");
    await ownSchema(query, shown);
    const from = await versionOf(query);
    if (from > migrations.length) throw newerSchema(shown, from);
    for (const migration of migrations.slice(from)) await query(migration);
    await query("UPDATE baton_team.format SET version = $1", [migrations.length]);
    await resetGrants(query);
    return { from, to: migrations.length };
  }).catch((cause) => {
    if (sqlState(cause) !== INSUFFICIENT_PRIVILEGE) throw cause;
    const message = `${cause.message}\nRun it as an administrator: a role that may create roles, and schemas in that database.`;
    throw new SessionTeamError("not-an-administrator", message, { cause });
  });
}

/** Whoever owns the schema can replace its tables, so one that a member made beforehand is refused. */
async function ownSchema(query: Query, shown: string): Promise<void> {
  const [found] = await query<{ owner: string; isTrusted: boolean }>(
    `SELECT rolname AS owner, rolname = current_user OR rolsuper OR rolcreaterole AS "isTrusted"
     FROM pg_namespace JOIN pg_roles ON pg_roles.oid = nspowner WHERE nspname = 'baton_team'`,
  );
  if (!found) await query("CREATE SCHEMA baton_team");
  else if (!found.isTrusted) {
    const message = `The schema baton_team at ${shown} belongs to ${found.owner}, who is no administrator.\nDrop or rename it, and run this again.`;
    throw new SessionTeamError("not-an-administrator", message);
  }
}

/** The database's default privileges may have let others in, or given members more. */
async function resetGrants(query: Query): Promise<void> {
  const others = await query<{ role: string }>(
    `SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
     FROM (SELECT nspacl AS acl, nspowner AS owner FROM pg_namespace WHERE nspname = 'baton_team'
       UNION ALL SELECT relacl, relowner FROM pg_class WHERE relnamespace = 'baton_team'::regnamespace) objects,
       aclexplode(acl)
     WHERE grantee <> owner`,
  );
  for (const { role } of others)
    await query(`REVOKE ALL ON SCHEMA baton_team FROM ${role} CASCADE;
      REVOKE ALL ON ALL TABLES IN SCHEMA baton_team FROM ${role} CASCADE`);
  await query(GRANTS);
}

async function versionOf(query: Query): Promise<number> {
  const tables = await query("SELECT FROM pg_tables WHERE schemaname = 'baton_team' AND tablename = 'format'");
  return tables.length === 0
    ? 0
    : ((await query<{ version: number }>("SELECT version FROM baton_team.format"))[0]?.version ?? 0);
}

const newerSchema = (shown: string, version: number): SessionTeamError =>
  new SessionTeamError(
    "newer-schema",
    `The team space at ${shown} has version ${version}, which is newer than this Baton knows.\nUpdate Baton.`,
  );

/** A transaction with a member's rights and no others, even for an administrator. `role` is the member's name. */
export function asMember<Result>(
  access: Access,
  mode: "read" | "write",
  use: (query: Query, role: string) => Promise<Result>,
): Promise<Result> {
  const shown = shownUrl(access.url);
  return inTransaction(access, mode, async (query) => {
    const [{ role = "", quoted = "", isMember = false } = {}] = await query<{
      role: string;
      quoted: string;
      isMember: boolean | null;
    }>(
      `SELECT session_user AS role, quote_ident(session_user) AS quoted,
         pg_has_role(session_user, to_regrole('baton_team'), 'MEMBER') AS "isMember"`,
    );
    if (isMember === false) {
      const message = `The role ${role} is not in the team at ${shown}\nAn administrator can run: GRANT baton_team TO ${quoted};`;
      throw new SessionTeamError("not-a-member", message);
    }
    if (isMember) await query("SET LOCAL ROLE baton_team");
    const version = isMember ? await versionOf(query) : 0;
    if (version > MIGRATIONS.length) throw newerSchema(shown, version);
    if (version === MIGRATIONS.length) return use(query, role);
    const [code, state] =
      version === 0 ? (["no-space", "is no team space"] as const) : (["older-schema", "has an older schema"] as const);
    throw new SessionTeamError(code, `${shown} ${state}.\nAn administrator can run: baton team init URL`);
  });
}
