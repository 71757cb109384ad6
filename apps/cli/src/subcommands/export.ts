import { refOrPick } from "../args/ref-argument.ts";
import { exportAndReport } from "../export/export-and-report.ts";
import { addExportOptions, type ExportFlags } from "../export/export-options.ts";
import { addJsonOption } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF] [OUT]",
  addOptions: (command) => addJsonOption(addExportOptions(command)),
  examples: [
    ["export last", "A page to read, search and send"],
    ["export 3fa8 notes.md --redact", "Markdown, with secrets masked"],
    ["export last - --summary", "What was asked, changed and run, for a pull request"],
    ["export 3fa8 - --format jsonl", "Every branch, to stdout"],
  ],
  async run(host, [given, out], options) {
    const ref = await refOrPick(host, given, "Export");
    if (ref !== undefined) await exportAndReport(host, ref, { ...options, out });
  },
} satisfies Subcommand<ExportFlags>;
