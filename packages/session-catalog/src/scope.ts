import { dirname } from "node:path";
import type { Places, SessionSummary } from "@baton/session-import";
import { SessionStore } from "@baton/session-store";
import { realPath } from "./files.ts";
import { locate, type Projects } from "./projects.ts";
import type { Scope } from "./row.ts";

/** Tests a session, or the little that the first bytes of its file say. */
export function scopeTest(
  { project, cwd, source, idPrefix = "" }: Scope,
  places: Places,
  projects: Projects,
): (session: Pick<SessionSummary, "id" | "cwd"> & Partial<SessionSummary>, locator: string) => boolean {
  const folder = cwd === undefined ? undefined : realPath(cwd);
  const root = project === undefined ? undefined : locate(project).project;
  const prefix = idPrefix.toLowerCase();
  return (session, locator) => {
    if (source && session.source && session.source !== source) return false;
    if (prefix && !session.id.toLowerCase().startsWith(prefix)) return false;
    const asked = cwd ?? project;
    if (asked === undefined) return true;
    // With its header gone, only the folder that it lies in hints at a session's project.
    if (!session.cwd)
      return !!session.damage && realPath(dirname(locator)) === realPath(new SessionStore(places).folderFor(asked));
    const location = projects.locate(session.cwd);
    return (folder ?? location.folder) === location.folder && (root ?? location.project) === location.project;
  };
}
