import { searchSessions } from "@baton/session-service";
import { addListOptions, type ListOptions } from "../args/list-options.ts";
import { CliError } from "../errors.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { printRows } from "../ui/session-rows.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "<WORDS...>",
  addOptions: addListOptions,
  examples: [["search flaky login --all", "Look in every project"]],
  async run(host, words, options) {
    const { all, source, limit } = options;
    const text = words.join(" ");
    if (!text.trim()) throw new CliError("--search needs some text. baton --list shows every session.");
    const hits = await withScanProgress((onProgress) => searchSessions(host, text, { all, source, limit, onProgress }));
    printRows(host.ui, hits, options);
    if (hits.length === 0 && !options.json && /\s/.test(text)) {
      host.ui.note("The words must stand together and in this order; try fewer.");
    }
  },
} satisfies Subcommand<ListOptions>;
