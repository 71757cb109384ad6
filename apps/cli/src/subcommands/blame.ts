import { blameLines } from "@baton/session-service";
import { CliError } from "../errors.ts";
import { blameReport } from "../ui/blame-report.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { reportListing } from "../ui/session-rows.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[FILE[:LINE[-LINE]]]",
  addOptions: (command) =>
    addJsonOption(
      command
        .option("--commit <REV>", "the lines that a commit changed, in place of a file's")
        .option("--all", "look at every project's sessions, as without it"),
    ),
  examples: [
    ["blame src/pay.ts:40", "The prompt behind one line"],
    ["blame src/pay.ts", "Every session that wrote some of a file"],
    ["blame --commit HEAD~2", "The sessions behind a commit"],
  ],
  async run(host, [file], { commit, json }) {
    const { ui } = host;
    const subject = commit === undefined ? file && { file } : !file && { commit };
    if (!subject) throw new CliError("Give either FILE[:LINE[-LINE]] or --commit REV. See baton blame --help.");
    const blame = await withScanProgress((onProgress) => blameLines(host, subject, { onProgress }));
    if (json) printJson(ui, blame.rows);
    else ui.print(blameReport(blame, process.stdout.columns) || "No session found");
    if (!json && blame.rows.length === 0) {
      ui.note("No recorded edit clearly wrote this. It may have been typed, or generated, or be too short to tell.");
    }
    reportListing(ui, blame);
  },
} satisfies Subcommand<{ commit?: string; json?: boolean }>;
