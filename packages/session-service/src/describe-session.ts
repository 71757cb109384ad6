import type { CatalogRow } from "@baton/session-catalog";
import {
  type Cost,
  changeReader,
  chargesIn,
  namedPaths,
  pathFrom,
  type Session,
  withSubagents,
} from "@baton/session-format";
import { messageOf, type SessionKey, statOf } from "@baton/session-store";
import { backupOf } from "./archive/backup-status.ts";
import { isBeingWritten } from "./being-written.ts";
import { SessionServiceError } from "./errors.ts";
import { findSessions } from "./find/list-sessions.ts";
import { withSession } from "./refs/open-ref.ts";
import { PARTS, type Service } from "./service.ts";
import { estimateCost } from "./usage/prices.ts";

export interface SessionDescription {
  row: CatalogRow;
  /** The session that it was forked or handed over from, if that is still there. */
  parent?: CatalogRow;
  /** Its forks and hand-offs. */
  children: CatalogRow[];
  /** The absolute paths of the files that it changed. */
  files: string[];
  cost?: Cost;
  backup: "current" | "behind" | "none";
  /** How many faults the reader worked around. */
  problemCount: number;
  /** Why it cannot be opened, if it cannot. It then has no files and no cost. */
  damage?: string;
}

/** What there is to know about a session besides its conversation. */
export async function describeSession(service: Service, key: SessionKey): Promise<SessionDescription> {
  const { rows } = await findSessions(service, { all: true, hidden: "too" });
  const row = rows.find(({ path }) => path === key.locator) ?? rows.find(({ id }) => id === key.id);
  if (!row) throw new SessionServiceError("no-match", `No session found matching '${key.id}'.`);
  const isParentOf = (child: CatalogRow, { id, path }: CatalogRow): boolean =>
    child.id !== id && (child.parentSession === id || child.parentSession === path);
  const contents = await withSession({ ...service, notify() {} }, key, async ({ session }) => ({
    files: changedFiles(session),
    cost: await estimateCost(chargesIn(session.entries())),
    problemCount: session.problems.filter(({ kind }) => !(kind === "torn-line" && isBeingWritten(row.path))).length,
  })).catch((error) => ({ files: [], problemCount: row.problemCount, damage: messageOf(error) }));
  const backup = await backupOf(service, row.key);
  return {
    row,
    parent: rows.find((other) => isParentOf(row, other)),
    children: rows.filter((other) => isParentOf(other, row)),
    backup: !backup ? "none" : new Date(backup.modified) < row.modified ? "behind" : "current",
    ...contents,
  };
}

function changedFiles(session: Session): string[] {
  const read = changeReader<undefined>({ pathsOnly: true });
  const paths = new Set<string>();
  for (const entry of withSubagents(session.entries())) {
    const finished = read(entry, undefined);
    for (const path of finished ? namedPaths(finished) : []) paths.add(pathFrom(session.header.cwd, path));
  }
  return [...paths].sort();
}

/** Differs whenever the session's content does. For a file it costs one look at that file. Undefined if that fails. */
export async function sessionStamp(
  service: Service,
  { id, locator }: Required<SessionKey>,
): Promise<string | undefined> {
  const stats = statOf(locator);
  if (stats) return `${stats.size}:${stats.mtimeMs}:${stats.mode}`;
  const snapshot = await service[PARTS].catalog.sync({ idPrefix: id, skipEvidence: true });
  const [file] = snapshot.filesOf(locator);
  // An archived session that has been restored is to be located again.
  return file?.locator === locator ? `${file.size}:${+file.modified}` : undefined;
}
