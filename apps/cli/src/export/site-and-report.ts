import { exportSite } from "@baton/session-service";
import { siteIndex } from "@baton/web";
import type { FindFlags } from "../args/list-options.ts";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { printJson } from "../ui/json.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { counted } from "../ui/wording.ts";

export async function siteAndReport(host: Host, folder: string, flags: FindFlags): Promise<void> {
  const { ui } = host;
  const site = await ui.busy(undefined, (signal) =>
    withScanProgress((onProgress) =>
      exportSite(host, folder, siteIndex(host.agents), { ...flags, onProgress, signal }),
    ).catch((cause) => {
      throw signal.aborted ? new CliError("Export cancelled", { cause }) : cause;
    }),
  );
  for (const { id, reason } of site.skipped) ui.error(`Left out ${id}: ${reason}`);
  const masked = `${counted(site.sessions, "session")}, with secrets masked in ${counted(site.masked, "place")}.`;
  ui.note(`${masked} Masking is best effort, and images are not scanned.`);
  if (flags.json) printJson(ui, site);
  else ui.print(`Exported to: ${site.path}`);
}
