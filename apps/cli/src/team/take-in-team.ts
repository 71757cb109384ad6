import { withTeam } from "@baton/session-service";
import type { Host } from "../host.ts";
import { withLoggedProgress } from "../ui/scan-progress.ts";

export async function takeInTeam(host: Host): Promise<void> {
  Object.assign(host, await withLoggedProgress((onProgress) => withTeam(host, { onProgress })));
}
