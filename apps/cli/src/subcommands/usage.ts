import { costNotes } from "@baton/session-format";
import { reportUsage, USAGE_GROUPS, type UsageOptions, type UsageRow } from "@baton/session-service";
import { Option } from "commander";
import { addFindOptions } from "../args/list-options.ts";
import { printJson } from "../ui/json.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { reportListing, shortIds } from "../ui/session-rows.ts";
import { usageCsv } from "../usage/usage-csv.ts";
import { usageTable } from "../usage/usage-table.ts";
import type { Subcommand } from "./subcommand.ts";

/** Where the options that `list` has too mean something else here. */
const MEANINGS: Record<string, string | undefined> = {
  "--all": "every project, as without it",
  "--here": "only this folder's sessions",
  "--limit": "only the latest N periods, or the N costliest rows",
  "--json": "print the rows and the total as JSON",
  "--since": "replies since a day (2026-03-01, today) or an age (12h, 7d, 3mo)",
  "--until": "replies until then",
  "--model": "replies of a model whose name holds NAME",
};

export default {
  addOptions(command) {
    command.addOption(new Option("--by <GROUP>", "what a row is (default: day)").choices(USAGE_GROUPS));
    addFindOptions(command).addOption(new Option("--csv", "print the rows for a spreadsheet").conflicts("json"));
    for (const option of command.options) option.description = MEANINGS[option.long ?? ""] ?? option.description;
  },
  takesTeam: true,
  examples: [
    ["usage --since 7d", "The last week, day by day"],
    ["usage --by session --limit 10", "The ten costliest sessions"],
    ["usage --by project --csv", "For a spreadsheet"],
  ],
  async run(host, _, options) {
    const { ui, home } = host;
    const { by = "day", json, csv } = options;
    const report = await withScanProgress((onProgress) => reportUsage(host, { ...options, onProgress }));
    const { rows, total } = report;
    const shortId = shortIds(rows.map(({ key }) => ({ id: key })));
    const labelOf = ({ key, title }: UsageRow): string =>
      by === "session" ? `${shortId(key)} ${title}` : key.startsWith(`${home}/`) ? `~${key.slice(home.length)}` : key;
    const heading = by === "week" ? "Week of" : by.charAt(0).toUpperCase() + by.slice(1);
    const columns = process.stdout.isTTY ? process.stdout.columns || 80 : undefined;
    if (json) printJson(ui, { rows, total });
    else if (csv) ui.print(usageCsv(rows, by === "session"));
    else if (rows.length === 0) ui.print("No usage found");
    else
      ui.print(
        [
          usageTable(report, { heading, labelOf, columns, isCut: rows.length === options.limit }),
          ...costNotes(total),
        ].join("\n"),
      );
    if (csv) for (const note of costNotes(total)) ui.note(note);
    for (const note of report.unrecorded) ui.note(note);
    reportListing(ui, report);
  },
} satisfies Subcommand<UsageOptions & { json?: boolean; csv?: boolean }>;
