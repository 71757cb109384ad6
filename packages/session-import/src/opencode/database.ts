import type { JsonObject } from "@baton/session-format";
import { systemCode, unlessFailing } from "@baton/session-store";
import { databaseProblem, type Query, readDatabase } from "../files/sqlite.ts";
import { problemUnlessAbsent } from "../files/walk.ts";
import { unknownLayout } from "../problem.ts";
import type { Discovery, FoundSession } from "../source.ts";

// The same database holds the user's credentials. Only the tables of sessions, messages and parts are ever read.

const ROUGH_PART_BYTES = 1500;

interface Activity {
  id: string;
  parent: string | null;
  updated: number;
  parts: number;
  state: string;
}

/** Each value comes from an index or from the last message, so a large database is not read through. */
const ACTIVITY = `
  SELECT id, parent, max(updated, coalesce(written, 0)) AS updated, parts,
    printf('%s %s %s %s %s %s', updated, written, messages, parts, title, undone) AS state
  FROM (
    SELECT id, parent_id AS parent, time_updated AS updated, title, revert AS undone,
      (SELECT count(*) FROM message WHERE session_id = session.id) AS messages,
      (SELECT count(*) FROM part WHERE session_id = session.id) AS parts,
      (SELECT max(time_updated, coalesce((SELECT max(time_updated) FROM part WHERE message_id = message.id), 0))
        FROM message WHERE session_id = session.id ORDER BY time_created DESC, id DESC LIMIT 1) AS written
    FROM session)`;

/** The database's sessions, and the `ids` of these and of their subagents. */
export async function discoverIn(path: string): Promise<Discovery & { ids: string[] }> {
  try {
    return await readDatabase(path, (query) => {
      const tables = query<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'").map((t) => t.name);
      const newer = tables.filter((name) => /^session_v\d+$/.test(name) && query(`SELECT 1 FROM ${name} LIMIT 1`)[0]);
      const problems = newer.map((name) => unknownLayout(`${path} (table ${name})`, "a newer opencode wrote it"));
      const rows = tables.length === 0 || (newer[0] && !tables.includes("session")) ? [] : query<Activity>(ACTIVITY);
      const sessions = Array.from(familiesOf(rows).values(), (family) => asFound(path, family));
      return { sessions, problems, ids: rows.map(({ id }) => id) };
    });
  } catch (error) {
    const { cause } = error as Error;
    const problem = systemCode(cause) ? problemUnlessAbsent(path, cause) : databaseProblem(path, error);
    return { sessions: [], problems: problem ? [problem] : [], ids: [] };
  }
}

function asFound(path: string, family: [Activity, ...Activity[]]): FoundSession {
  const [{ id, updated }] = family;
  const size = family.reduce((sum, { parts }) => sum + parts * ROUGH_PART_BYTES, 0);
  return {
    locator: `${path}#${id}`,
    stamp: family.map(({ state }) => state).join(),
    size,
    modified: new Date(updated),
  };
}

type Link = Pick<Activity, "id" | "parent">;

export const linksIn = (query: Query): Link[] => query<Link>("SELECT id, parent_id AS parent FROM session");

/** Each session by its id, followed by its subagents and theirs in turn. One whose parent is gone heads its own. */
export function familiesOf<Row extends Link>(rows: Row[]): Map<string, [Row, ...Row[]]> {
  const children = new Map<string | null, Row[]>(rows.map(({ id }) => [id, []]));
  const roots = rows.filter((row) => !children.get(row.parent)?.push(row));
  return new Map(
    roots.map((root) => {
      const family: [Row, ...Row[]] = [root];
      for (const member of family) for (const child of children.get(member.id) ?? []) family.push(child);
      return [root.id, family];
    }),
  );
}

/** The session's subagents, and theirs in turn. */
export function descendantsOf(query: Query, id: string): string[] {
  const sql = `WITH RECURSIVE family(id) AS (SELECT ? UNION SELECT s.id FROM session s JOIN family ON s.parent_id = family.id)
    SELECT id FROM family`;
  return query<{ id: string }>(sql, id).flatMap((row) => (row.id === id ? [] : row.id));
}

/** A session as `opencode export` gives it, with each piece as JSON. */
export interface StoredSession {
  info: string;
  messages: Buffer[];
}

export function storedSession(query: Query, id: string): StoredSession | undefined {
  const [row] = query<JsonObject>("SELECT * FROM session WHERE id = ?", id);
  if (!row) return undefined;
  type Row = { id: string; data: string };
  const sql = "SELECT id, data FROM";
  const messages = query<Row>(`${sql} message WHERE session_id = ? ORDER BY time_created, id`, id).map((message) => {
    const rows = query<Row>(`${sql} part WHERE message_id = ? ORDER BY id`, message.id);
    const parts = rows.map((part) => withFields(part.data, { id: part.id, sessionID: id, messageID: message.id }));
    return Buffer.from(`{"info":${withFields(message.data, { id: message.id, sessionID: id })},"parts":[${parts}]}`);
  });
  return { info: JSON.stringify(infoOf(row), (_, value) => value ?? undefined), messages };
}

/** A row that is not JSON stays as a text that says so, and costs no other row. */
function withFields(json: string, fields: JsonObject): string {
  const data = unlessFailing(() => JSON.parse(json)) ?? { type: "unreadable", text: json };
  return JSON.stringify({ ...data, ...fields });
}

function infoOf(row: JsonObject): JsonObject {
  const { id, slug, directory, path, title, version, agent } = row;
  const [revert, permission, model] = [row.revert, row.permission, row.model].map((json) =>
    unlessFailing(() => JSON.parse(String(json))),
  );
  const time = { created: row.time_created, updated: row.time_updated, archived: row.time_archived };
  const links = { projectID: row.project_id, parentID: row.parent_id };
  return { id, slug, ...links, directory, path, title, version, agent, model, revert, permission, time };
}
