import { diagnose, type Finding } from "@baton/session-service";
import manifest from "../../package.json" with { type: "json" };
import { CliError } from "../errors.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { counted, unbroken } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  addOptions: addJsonOption,
  examples: [["doctor", "A report that holds no session's text, to read or to paste into a bug report"]],
  async run(host, _, { json }) {
    const findings = await withScanProgress((onProgress) => diagnose(host, { onProgress }));
    const about = `Baton ${manifest.version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`;
    if (json) printJson(host.ui, { about, findings });
    else host.ui.print([about, ...findings.flatMap(linesOf)].join("\n"));
    const { length } = findings.filter(({ isWrong }) => isWrong);
    if (length > 0) throw new CliError(`${counted(length, "thing")} to mend`);
  },
} satisfies Subcommand<{ json?: boolean }>;

const linesOf = ({ topic, text, isWrong, remedy }: Finding, at: number, all: Finding[]): string[] => [
  ...(all[at - 1]?.topic === topic ? [] : ["", topic]),
  `${isWrong ? "✗" : " "} ${unbroken(text)}`,
  ...(remedy ? [`    ${unbroken(remedy)}`] : []),
];
