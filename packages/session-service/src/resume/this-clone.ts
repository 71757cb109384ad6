import type { CatalogRow } from "@baton/session-catalog";
import { isFolder, type SessionKey } from "@baton/session-store";
import { PARTS, type Service } from "../service.ts";

export async function rowAt(service: Service, { agent, id }: SessionKey): Promise<CatalogRow | undefined> {
  return (await service[PARTS].catalog.find(id, { source: agent })).find((row) => row.id === id);
}

/** For a session of the service's project: its own folder if that is in this clone or its worktrees, else the service's. */
export async function folderInThisClone(service: Service, { id, cwd }: CatalogRow): Promise<string | undefined> {
  const { catalog } = service[PARTS];
  const { movedTo = cwd, project: clone } = catalog.locate(cwd);
  if (isFolder(movedTo) && clone === catalog.locate(service.cwd).project) return movedTo;
  const snapshot = await catalog.sync();
  const project = snapshot.find(id).rows[0]?.project;
  return project === snapshot.projectAt(service.cwd) ? service.cwd : undefined;
}
