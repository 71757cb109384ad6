import { withTeam } from "@baton/session-service";
import type { Host } from "../host.ts";
import { withScanProgress } from "../ui/scan-progress.ts";

export async function takeInTeam(host: Host): Promise<void> {
  Object.assign(
    host,
    await withScanProgress(
      (onProgress) => withTeam(host, { onProgress }),
      () => [],
    ),
  );
}
