import { blameLines, blameSubject } from "@baton/session-service";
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
        .option("--commit <REV>", "the lines that a commit changed, or with A..B up to 250 commits")
        .option("--staged", "the lines that the next commit would change")
        .option("--all", "look at every project's sessions, as without it"),
    ),
  takesTeam: true,
  examples: [
    ["blame src/pay.ts:40", "The prompt behind one line"],
    ["blame src/pay.ts", "Every session that wrote some of a file"],
    ["blame --commit HEAD~2", "The sessions behind a commit"],
    ["blame --commit main..", "The sessions behind this branch"],
    ["blame --staged", "The sessions behind what you are about to commit"],
  ],
  async run(host, [file], { commit, staged, json }) {
    const { ui } = host;
    const subject = blameSubject({ file, commit, staged });
    if (!subject)
      throw new CliError("Give one of FILE[:LINE[-LINE]], --commit REV and --staged. See baton blame --help.");
    const blame = await withScanProgress((onProgress) => blameLines(host, subject, { onProgress }));
    if (json) printJson(ui, blame.rows);
    else if (!blame.note) ui.print(blameReport(blame, process.stdout.columns) || "No session found");
    if (blame.note) ui.note(blame.note);
    else if (!json && blame.rows.length === 0) {
      ui.note("No recorded edit clearly wrote this. It may have been typed, or generated, or be too short to tell.");
    }
    reportListing(ui, blame);
  },
} satisfies Subcommand<{ commit?: string; staged?: boolean; json?: boolean }>;
