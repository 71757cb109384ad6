import { isFolder, samePath } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { PARTS, type Service, userPath } from "../service.ts";
import { listSessions } from "./list-sessions.ts";

export interface Relinked {
  from: string;
  to: string;
  /** How many sessions ran in the old folder or under it. */
  sessions: number;
}

const WINDOWS_PATH = /^[A-Za-z]:[\\/]/;

/** Notes that the service's folder is `old`, moved, so that the sessions of `old` are found here. None is changed. */
export async function relinkFolder(service: Service, old: string): Promise<Relinked> {
  const { cwd } = service;
  const { catalog } = service[PARTS];
  // The history may have come from another system.
  const typed = WINDOWS_PATH.test(old) ? old.replace(/[\\/]+$/, "") : userPath(service, old);
  if (samePath(typed, cwd)) {
    throw new SessionServiceError("bad-options", "That is the current folder. Name the path that it had before.");
  }
  const rows = await listSessions(service, { all: true, hidden: "too" });
  const isUnder = (path: string): boolean => path.startsWith(typed) && /^([\\/]|$)/.test(path.slice(typed.length));
  const folders = [...new Set(rows.map((row) => row.cwd))];
  const moved = new Set(folders.filter((folder) => isUnder(folder) || isUnder(catalog.locate(folder).folder)));
  const sessions = rows.filter((row) => moved.has(row.cwd)).length;
  if (sessions === 0) throw new SessionServiceError("no-match", `No session ran in ${typed}.`);
  await catalog.relink(typed, cwd);
  if (isFolder(typed)) {
    service.notify({ kind: "warning", message: `${typed} still exists. Its sessions, new ones too, now belong here.` });
  }
  return { from: typed, to: cwd, sessions };
}
