import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { archivedKey, isArchived } from "@baton/session-backup";
import type { CatalogRow, Listing } from "@baton/session-catalog";
import { shortTitle } from "@baton/session-format";
import type { SessionKey } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { findSessions } from "../find/list-sessions.ts";
import { defaultSource, notifyProblems, PARTS, type Service, userPath } from "../service.ts";

const PATH_LIKE = /[/\\]|\.(jsonl|html|gz|zst)$/i;
/** An encrypted page's file, followed by the end of its link. */
export const KEYED_PAGE = /^(.+)(#(?:[^#]*&)?key=[\w-]*(?:&[^#]*)?)$/;
const MATCHES_SHOWN = 10;

/** What a user types for a session (a path, the start of an id, a name, or `last`), or a key. */
export type Ref = string | SessionKey;

export interface Resolved {
  /** The file, or the session's locator. */
  path: string;
  /** Absent for a file that was named by its path. */
  key?: Required<SessionKey>;
  /** The session's folder, if it was found outside the project that was searched first. */
  elsewhere?: string;
  /** Where else its agent, or an archive, holds other content under its id. */
  otherPaths?: string[];
}

/** Looks in the project `here`, then everywhere. Several matches are listed, never guessed. */
export async function resolveRef(service: Service, ref: Ref, here: string = service.cwd): Promise<Resolved> {
  if (typeof ref !== "string") {
    const key = await locateSession(service, ref);
    return { path: key.locator, key };
  }
  if (isArchived(ref)) return { path: ref, key: archivedKey(ref) };
  const path = userPath(service, ref);
  if (PATH_LIKE.test(ref) || KEYED_PAGE.test(ref)) return { path };
  if (!ref.trim())
    throw new SessionServiceError("empty-ref", "The REF is empty. Pass a path or the start of a session's id.");

  let unread: Listing["problems"] = [];
  for await (const { rows, problems, all } of lookUps(service, ref, here)) {
    // A file that was begun anew has the id of the archived session that lay there before.
    const [live, ...more] = rows.filter(({ archived }) => archived === undefined);
    const replaced = rows.filter((one) => one.archived !== undefined && one.id === live?.id && more.length === 0);
    const row = onlyMatch(
      ref,
      rows.filter((one) => !replaced.includes(one)),
    );
    unread = problems;
    if (!row) continue;
    // What cannot be read may hold a later session, and a team that is out of reach more of this one.
    if (ref === "last" || row.team) notifyProblems(service, problems);
    const otherPaths = [...(row.otherPaths ?? []), ...replaced.map(({ path }) => path)];
    for (const other of otherPaths) {
      const message =
        isArchived(row.path) && !isArchived(other)
          ? `This is the newest of the session, from an archive. This machine's file is ${other}`
          : `This is the newest of the session. Other work under its id is in ${other}`;
      service.notify({ kind: "warning", message });
    }
    return { path: row.path, key: row.key, elsewhere: (all && row.cwd) || undefined, otherPaths };
  }
  if (existsSync(path)) return { path };
  notifyProblems(service, unread);
  const what = ref === "last" ? "in this project" : `matching '${ref}'`;
  throw new SessionServiceError("no-match", `No session found ${what}.`);
}

/** A key with the place where its session is now. Only one that is listed can be named so. `author` names a member's copy. */
export async function locateSession(
  service: Service,
  { agent, id, locator, author }: SessionKey & { author?: string },
): Promise<Required<SessionKey>> {
  if (locator !== undefined) return { agent, id, locator };
  const { rows, problems } = (await service[PARTS].catalog.sync({ source: agent, idPrefix: id })).find(id);
  const row = rows.find((found) => found.id === id && found.team?.author === author);
  if (row) return row.key;
  const own = problems.filter(({ place }) => place.includes(id));
  const places = (own.length > 0 ? own : problems).map(({ place, cause, remedy }) => `\n${place}: ${cause}. ${remedy}`);
  if (places.length > 0) {
    const what = own.length > 0 ? "This session cannot be read." : "This session is not in what can be read.";
    throw new SessionServiceError("no-match", what + places.join(""));
  }
  const why = author === undefined ? "Its agent may have deleted it." : `${author} may have withdrawn it.`;
  throw new SessionServiceError("no-match", `There is no such session. ${why}`);
}

/** One of Baton's own sessions that was deleted here. It lists, but is not where work left off. */
export const isDeleted = ({ source, archived }: CatalogRow): boolean => source === "baton" && archived === hostname();

/** In the order in which they are tried. An id comes before a name, since finding one reads far less. */
async function* lookUps(service: Service, ref: string, cwd: string): AsyncGenerator<Listing & { all: boolean }> {
  const named = async (
    all: boolean,
    pick: (rows: CatalogRow[]) => CatalogRow[],
  ): Promise<Listing & { all: boolean }> => {
    const listing = await findSessions(service, { cwd, all, hidden: ref !== "last" && "too" });
    return { ...listing, rows: pick(listing.rows), all };
  };
  if (ref === "last")
    return yield await named(false, (rows) => rows.filter((row) => !isDeleted(row) && !row.team).slice(0, 1));
  const [idPrefix = "", author] = service.author === undefined ? [ref] : ref.split(/(?<=.)@(.+)/s);
  const snapshot = await service[PARTS].catalog.sync({ idPrefix, source: defaultSource(service) });
  for (const all of [false, true]) {
    const found = snapshot.find(idPrefix, { cwd: all ? undefined : cwd });
    yield { ...found, rows: found.rows.filter((row) => row.author === (author ?? row.author)), all };
  }
  for (const all of [false, true]) yield await named(all, (rows) => rows.filter(({ title }) => isNamed(title, ref)));
}

export const isNamed = (title: string, ref: string): boolean =>
  title.normalize().toLowerCase() === shortTitle(ref).normalize().toLowerCase();

type Match = Pick<CatalogRow, "id" | "cwd" | "path" | "title" | "author">;

export function onlyMatch<Row extends Match>(ref: string, rows: Row[]): Row | undefined {
  if (rows.length > 1) throw new SessionServiceError("ambiguous", ambiguity(ref, rows));
  return rows[0];
}

function ambiguity(ref: string, rows: Match[]): string {
  const idsDiffer = new Set(rows.map((row) => row.id)).size === rows.length;
  const lines = rows
    .slice(0, MATCHES_SHOWN)
    .map(
      (row) =>
        `  ${row.id}  ${row.author === undefined ? "" : `${row.author}  `}${idsDiffer ? row.cwd : row.path}  ${row.title}`,
    );
  if (rows.length > MATCHES_SHOWN) lines.push(`  and ${rows.length - MATCHES_SHOWN} more`);
  const other = new Set(rows.map(({ author }) => author)).size > 1 ? "ID@AUTHOR" : "a path";
  return [`${rows.length} sessions match '${ref}'. Give more of the id, or ${other}:`, ...lines].join("\n");
}
