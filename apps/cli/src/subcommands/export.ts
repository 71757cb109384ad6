import { Command } from "commander";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import { refOrPick } from "../args/ref-argument.ts";
import { CliError } from "../errors.ts";
import { exportAndReport } from "../export/export-and-report.ts";
import { addExportOptions, type ExportFlags } from "../export/export-options.ts";
import type { Subcommand } from "./subcommand.ts";

type Options = ExportFlags & FindFlags & { site?: string };

export default {
  arguments: "[REF] [OUT]",
  addOptions(command) {
    addExportOptions(command).optionsGroup("Many sessions:");
    addFindOptions(command.option("--site <DIR>", "masked pages with an index and search")).optionsGroup("General:");
  },
  examples: [
    ["export last", "A page to read, search and send"],
    ["export 3fa8 notes.md --redact", "Markdown, with secrets masked"],
    ["export last - --summary", "What was asked, changed and run, for a pull request"],
    ["export 3fa8 - --format jsonl", "Every branch, to stdout"],
    ["export --site public --since 30d", "This project's last month, as a site"],
  ],
  async run(host, [given, out], options) {
    const { site, asFlag } = options;
    if (!asFlag) checkCombination(options, given);
    if (site !== undefined) return (await import("../export/site-and-report.ts")).siteAndReport(host, site, options);
    const ref = await refOrPick(host, given, "Export");
    if (ref !== undefined) await exportAndReport(host, ref, { ...options, out });
  },
} satisfies Subcommand<Options>;

function checkCombination(options: Options, ref: string | undefined): void {
  const isSite = options.site !== undefined;
  if (isSite && ref !== undefined) throw new CliError("--site takes filters, such as --since, and no REF.");
  const others = (isSite ? addExportOptions : addFindOptions)(new Command()).options;
  const stray = others.find((option) => option.long !== "--json" && option.attributeName() in options)?.long;
  if (stray) throw new CliError(isSite ? `--site and ${stray} cannot be used together.` : `${stray} needs --site.`);
}
