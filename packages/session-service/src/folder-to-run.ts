import { isFolder } from "@baton/session-store";
import { PARTS, type Service } from "./service.ts";

/** The session's own folder if it exists, else the current one. */
export async function folderToRun(
  service: Service,
  { cwd }: { id: string; cwd: string },
): Promise<{ cwd: string; isOwn: boolean }> {
  const own = service[PARTS].catalog.locate(cwd).movedTo ?? cwd;
  return isFolder(own) ? { cwd: own, isOwn: true } : { cwd: service.cwd, isOwn: false };
}
