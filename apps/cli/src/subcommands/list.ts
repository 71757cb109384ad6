import { findSessions, listByFileTime } from "@baton/session-service";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { printRows, reportListing } from "../ui/session-rows.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  addOptions: addFindOptions,
  examples: [
    ["list", "This project's sessions, newest first"],
    ["list --all --source codex", "Every Codex session on this machine"],
    ["list --file src/pay.ts --since 2w", "Those that changed a file lately"],
  ],
  async run(host, _, options) {
    const { ui } = host;
    if (options.asFlag) {
      return printRows(
        ui,
        await withScanProgress((onProgress) => listByFileTime(host, { ...options, onProgress })),
        options,
      );
    }
    const listing = await withScanProgress((onProgress) => findSessions(host, { ...options, onProgress }));
    printRows(ui, listing.rows, options);
    reportListing(ui, listing);
  },
} satisfies Subcommand<FindFlags>;
