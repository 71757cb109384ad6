import { existsSync } from "node:fs";
import type { CatalogRow } from "@baton/session-catalog";
import { isFolder, readHeader, type SessionKey, samePath } from "@baton/session-store";
import { listSessions } from "../find/list-sessions.ts";
import { isDeleted } from "../refs/resolve-ref.ts";
import { PARTS, type Service } from "../service.ts";

export interface LastSession {
  /** Baton's own session to carry on: this terminal's last, if it ran in this folder, else the folder's latest. */
  own?: Required<SessionKey>;
  /** Failing that, the project's latest session of another agent or in another of its folders. */
  other?: CatalogRow;
  /** Failing that, this terminal's last session, if its folder is gone and so may have become this one. */
  stranded?: { path: string; cwd: string };
  /** Newer files that were passed over, because their header cannot be read. */
  skipped: string[];
}

/** What "continue" means in the service's folder. */
export async function findLastSession(service: Service): Promise<LastSession> {
  const { cwd } = service;
  const { store } = service[PARTS];
  const skipped: string[] = [];
  const own = (locator: string, id = ""): LastSession => ({ own: { agent: "baton", id, locator }, skipped });
  const stored = store.readBreadcrumb();
  const crumb = stored && existsSync(stored.sessionFile) ? stored : undefined;
  if (crumb && samePath(crumb.cwd, cwd)) return own(crumb.sessionFile, readHeader(crumb.sessionFile)?.id);
  for (const { path, header } of store.list({ cwd })) {
    if (header) return own(path, header.id);
    skipped.push(path);
  }
  const other = (await listSessions(service)).find((row) => !row.damage && !isDeleted(row));
  // The store lists neither a moved project's sessions nor those in xcsh's XDG folder.
  const folder =
    other?.source === "baton" && !other.archived && (service[PARTS].catalog.locate(other.cwd).movedTo ?? other.cwd);
  if (folder && samePath(folder, cwd)) return { own: other.key, skipped };
  if (other) return { other, skipped };
  return { stranded: crumb && !isFolder(crumb.cwd) ? { path: crumb.sessionFile, cwd: crumb.cwd } : undefined, skipped };
}
