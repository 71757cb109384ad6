import { listSessions } from "@baton/session-service";
import { addListOptions, type ListOptions } from "../args/list-options.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { printRows } from "../ui/session-rows.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  addOptions: addListOptions,
  examples: [
    ["list", "This project's sessions, newest first"],
    ["list --all --source codex", "Every Codex session on this machine"],
  ],
  async run(host, _, options) {
    const { all, source, limit } = options;
    printRows(
      host.ui,
      await withScanProgress((onProgress) => listSessions(host, { all, source, limit, onProgress })),
      options,
    );
  },
} satisfies Subcommand<ListOptions>;
