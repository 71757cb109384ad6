import { refOrPick } from "../args/ref-argument.ts";
import { shareAndReport } from "../share/share-and-report.ts";
import { addCommonShareOptions, addShareOptions, type ShareFlags } from "../share/share-options.ts";
import { addJsonOption } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: (command) => addJsonOption(addShareOptions(addCommonShareOptions(command))),
  examples: [
    ["share last --dry-run", "See what would go, and upload nothing"],
    ["share 3fa8 --last 5", "Share the last five turns"],
    ["share last --encrypt", "Only those with the whole link can read it, not its host"],
  ],
  async run(host, [given], options) {
    const ref = await refOrPick(host, given, "Share");
    if (ref !== undefined) await (await shareAndReport(host, ref, options)).settled;
  },
} satisfies Subcommand<ShareFlags>;
