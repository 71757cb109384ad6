import type { CatalogRow, Match } from "@baton/session-catalog";
import { listByFileTime, searchSessions } from "@baton/session-service";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { hitLines, printHits } from "../ui/hit-rows.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { printRows } from "../ui/session-rows.ts";
import type { Subcommand } from "./subcommand.ts";

/** A row takes two lines at the least. */
const rowsThatFit = (): number => Math.ceil((process.stdout.rows || 24) / 2);
const ROWS_SO_FAR = 4;

export default {
  arguments: "<WORDS...>",
  addOptions: addFindOptions,
  takesTeam: true,
  examples: [
    ['search "why did we drop the retry on 409?"', "A question, or a pasted error"],
    ["search rebase conflict", "Both words, in any order and inflection"],
    ['search "shadow branch" --all', "A phrase, in every project"],
    ["search -- --no-verify", "A word that starts with a dash"],
  ],
  async run(host, words, options) {
    if (options.asFlag) return searchPhrase(host, words.join(" "), options);
    if (!words.join("").trim()) throw new CliError("search needs some words. baton list shows every session.");
    const limit = options.limit ?? (process.stdout.isTTY && !options.json ? rowsThatFit() : undefined);
    const listing = await withScanProgress(
      (onProgress) =>
        searchSessions(host, words, {
          ...options,
          limit,
          onProgress,
          countsOnly: !process.stderr.isTTY,
          detailed: Number(!options.json),
        }),
      (rows: (CatalogRow & Match)[]) => hitLines(rows.slice(0, ROWS_SO_FAR), options).flat(),
    );
    await printHits(host.ui, listing, options);
  },
} satisfies Subcommand<FindFlags>;

async function searchPhrase(host: Host, text: string, options: FindFlags): Promise<void> {
  if (!text.trim()) throw new CliError("--search needs some text. baton --list shows every session.");
  const hits = await withScanProgress((onProgress) => listByFileTime(host, { ...options, onProgress }, text));
  printRows(host.ui, hits, options);
  if (hits.length === 0 && !options.json && /\s/.test(text)) {
    host.ui.note("The words must stand together and in this order; try fewer, or baton search WORDS.");
  }
}
