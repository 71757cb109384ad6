import type { CatalogRow } from "@baton/session-catalog";
import { printable } from "@baton/session-format";
import { findSessions, listByFileTime, sessionsNearDeletion } from "@baton/session-service";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import type { Host } from "../host.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { asTable, printRows, reportListing } from "../ui/session-rows.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  addOptions: addFindOptions,
  takesTeam: true,
  examples: [
    ["list", "This project's sessions, newest first"],
    ["list --all --source codex", "Every Codex session on this machine"],
    ["list --file src/pay.ts --since 2w", "Those that changed a file lately"],
  ],
  async run(host, _, options) {
    const { ui } = host;
    if (options.asFlag) {
      printRows(ui, await withScanProgress((onProgress) => listByFileTime(host, { ...options, onProgress })), options);
    } else {
      const listing = await withScanProgress((onProgress) => findSessions(host, { ...options, onProgress }));
      if (!(await pageIfLong(listing.rows, options))) printRows(ui, listing.rows, options);
      reportListing(ui, listing);
    }
    if (process.stdout.isTTY && !options.json) await warnOfDeletion(host);
  },
} satisfies Subcommand<FindFlags>;

/** False if the rows are not for a terminal, or fit on it. */
async function pageIfLong(rows: CatalogRow[], options: FindFlags): Promise<boolean> {
  if (!process.stdout.isTTY || options.json) return false;
  const lines = printable(asTable(rows, options)).split("\n");
  if ((await import("../ui/screenful.ts")).linesLeft(lines) >= 0) return false;
  await (await import("../ui/pager.ts")).page(() => lines);
  return true;
}

async function warnOfDeletion(host: Host): Promise<void> {
  for (const { agent, count, days } of await sessionsNearDeletion(host)) {
    host.ui.note(
      `${agent} deletes sessions after ${days} days, and ${counted(count, "session")} near that ${count === 1 ? "has" : "have"} no backup. Run: baton backup`,
    );
  }
}
