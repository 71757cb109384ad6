import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { CatalogRow } from "@baton/session-catalog";
import { isFolder } from "@baton/session-store";
import { PARTS, type Service } from "./service.ts";

export interface FolderToRun {
  cwd: string;
  /** Whether that is the session's own folder, or where it was moved. */
  isOwn: boolean;
  /** Whether it is at least in the session's project. */
  isInProject: boolean;
}

/** Where a session goes on: in its own folder, else in a clone of its repository (this one first), else here. */
export async function folderToRun(
  service: Service,
  { id, cwd, team }: Pick<CatalogRow, "id" | "cwd" | "team">,
): Promise<FolderToRun> {
  const { catalog } = service[PARTS];
  // A member's session has no folder of its own here, and must not choose one.
  if (team) return { cwd: inThisClone(service, cwd), isOwn: false, isInProject: true };
  const own = catalog.locate(cwd).movedTo ?? cwd;
  if (isFolder(own)) return { cwd: own, isOwn: true, isInProject: true };
  const snapshot = await catalog.sync();
  const project = snapshot.find(id).rows.find((row) => row.cwd === cwd)?.project;
  if (project === snapshot.projectAt(service.cwd)) return { cwd: service.cwd, isOwn: false, isInProject: true };
  const clone = snapshot.clonesOf(project ?? "").find((folder) => existsSync(join(folder, ".git")));
  return { cwd: clone ?? service.cwd, isOwn: false, isInProject: clone !== undefined };
}

/** The same subfolder in the clone that the service is in. */
function inThisClone(service: Service, folder: string): string {
  const [theirs, ours] = [folder, service.cwd].map((one) => service[PARTS].catalog.repositoryAt(one)?.checkout);
  const same = theirs && ours && join(ours, relative(theirs, folder));
  return same && isFolder(same) ? same : service.cwd;
}
