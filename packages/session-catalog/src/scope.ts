import { dirname, isAbsolute } from "node:path";
import type { Places, SessionSummary } from "@baton/session-import";
import { SessionStore } from "@baton/session-store";
import { realPath } from "./files.ts";
import type { Projects } from "./projects/projects.ts";
import type { Scope } from "./row.ts";

type Test = (session: Pick<SessionSummary, "id" | "cwd"> & Partial<SessionSummary>, locator: string) => boolean;

/** Tests a session, or the little that the first bytes of its file say, by what `projects` knows now. */
export function scopeTest({ project, cwd, source, idPrefix = "" }: Scope, places: Places, projects: Projects): Test {
  const folder = cwd === undefined ? undefined : realPath(cwd);
  const prefix = idPrefix.toLowerCase();
  const asked = cwd ?? project;
  return (session, locator) => {
    if (source && session.source && session.source !== source) return false;
    if (prefix && !session.id.toLowerCase().startsWith(prefix)) return false;
    if (asked === undefined) return true;
    // With its header gone, only the folder that it lies in hints at a session's project.
    if (!session.cwd) {
      const bucket = !!session.damage && isAbsolute(asked) && new SessionStore(places).folderFor(asked);
      return !!bucket && realPath(dirname(locator)) === realPath(bucket);
    }
    if (folder !== undefined && folder !== projects.locate(session.cwd).folder) return false;
    return project === undefined || projects.of(session) === projects.named(project);
  };
}
