import { refOrPick } from "../args/ref-argument.ts";
import { dumpAndReport } from "../export/dump-and-report.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  examples: [["dump last > context.txt", "Save it, to paste into any chat"]],
  async run(host, [given]) {
    const ref = await refOrPick(host, given, "Dump");
    if (ref !== undefined) await dumpAndReport(host, ref);
  },
} satisfies Subcommand;
