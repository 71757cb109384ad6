import { existsSync } from "node:fs";
import type { CatalogRow } from "@baton/session-catalog";
import { shortTitle } from "@baton/session-format";
import type { SessionKey } from "@baton/session-import";
import { archivedKey, isArchived, isDeleted } from "../archive/archived-sessions.ts";
import { SessionServiceError } from "../errors.ts";
import { listSessions } from "../find/list-sessions.ts";
import { defaultSource, type Service, userPath } from "../service.ts";

const PATH_LIKE = /[/\\]|\.(jsonl|html|gz|zst)$/i;
/** An encrypted page's file, followed by the end of its link. */
export const KEYED_PAGE = /^(.+)(#(?:[^#]*&)?key=[\w-]*(?:&[^#]*)?)$/;
const MATCHES_SHOWN = 10;

/** What a user types for a session (a path, the start of an id, a name, or `last`), or the key in a row. */
export type Ref = string | SessionKey;

export interface Resolved {
  /** The file, or the session's locator. */
  path: string;
  /** Absent for a file that was named by its path. */
  key?: SessionKey;
  /** The session's folder, if it was found outside the project that was searched first. */
  elsewhere?: string;
}

/** Looks in the project `here`, then everywhere. Several matches are listed, never guessed. */
export async function resolveRef(service: Service, ref: Ref, here: string = service.cwd): Promise<Resolved> {
  if (typeof ref !== "string") return { path: ref.locator, key: ref };
  if (isArchived(ref)) return { path: ref, key: archivedKey(ref) };
  const path = userPath(service, ref);
  if (PATH_LIKE.test(ref) || KEYED_PAGE.test(ref)) return { path };
  if (!ref.trim())
    throw new SessionServiceError("empty-ref", "The REF is empty. Pass a path or the start of a session's id.");

  for (const lookUp of lookUps(service, ref, here)) {
    const row = onlyMatch(ref, await lookUp.rows());
    if (row) return { path: row.path, key: row.key, elsewhere: (lookUp.all && row.cwd) || undefined };
  }
  if (existsSync(path)) return { path };
  const what = ref === "last" ? "in this project" : `matching '${ref}'`;
  throw new SessionServiceError("no-match", `No session found ${what}.`);
}

/** In the order in which they are tried. An id comes before a name, since finding one reads far less. */
function lookUps(service: Service, ref: string, cwd: string): { all: boolean; rows(): Promise<CatalogRow[]> }[] {
  const last = async (): Promise<CatalogRow[]> =>
    (await listSessions(service, { cwd })).filter((row) => !isDeleted(row)).slice(0, 1);
  if (ref === "last") return [{ all: false, rows: last }];
  const name = shortTitle(ref).toLowerCase();
  const byId = (all: boolean): Promise<CatalogRow[]> =>
    service.catalog.find(ref, { cwd: all ? undefined : cwd, source: defaultSource(service) });
  const byName = async (all: boolean): Promise<CatalogRow[]> =>
    (await listSessions(service, { cwd, all })).filter(({ title }) => title.toLowerCase() === name);
  return [byId, byName].flatMap((find) => [false, true].map((all) => ({ all, rows: () => find(all) })));
}

type Match = Pick<CatalogRow, "id" | "cwd" | "path" | "title">;

export function onlyMatch<Row extends Match>(ref: string, rows: Row[]): Row | undefined {
  if (rows.length > 1) throw new SessionServiceError("ambiguous", ambiguity(ref, rows));
  return rows[0];
}

function ambiguity(ref: string, rows: Match[]): string {
  const idsDiffer = new Set(rows.map((row) => row.id)).size === rows.length;
  const lines = rows
    .slice(0, MATCHES_SHOWN)
    .map((row) => `  ${row.id}  ${idsDiffer ? row.cwd : row.path}  ${row.title}`);
  if (rows.length > MATCHES_SHOWN) lines.push(`  and ${rows.length - MATCHES_SHOWN} more`);
  return [`${rows.length} sessions match '${ref}'. Give more of the id, or a path:`, ...lines].join("\n");
}
