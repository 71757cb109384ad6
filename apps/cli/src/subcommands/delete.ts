import { deleteSession, type ForgetPlan, forgetSession } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { refOrPick } from "../args/ref-argument.ts";
import { CliError } from "../errors.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: (command) =>
    addJsonOption(
      command
        .option("--forget", "remove it from Baton, the archives and the index for good")
        .option("--from <PLACE>", "forget it in this archive only")
        .option("-y, --yes", "ask nothing"),
    ),
  examples: [
    ["delete 3fa8", "Move it to the archive; baton restore 3fa8 brings it back"],
    ["delete 3fa8 --forget", "Leave no trace of it in Baton"],
  ],
  async run(host, [given], { forget, from, yes, json }) {
    const { ui } = host;
    if (from !== undefined && !forget) throw new CliError("--from goes with --forget.");
    if (forget && !yes && !ui.canAsk)
      throw new CliError("--forget cannot be undone. With no terminal to ask, add --yes.");
    const ref = await refOrPick(host, given, forget ? "Forget" : "Delete");
    if (ref === undefined) return;
    if (!forget) {
      const deleted = await deleteSession(host, ref);
      if (json) return printJson(ui, deleted);
      return ui.print(
        `Moved ${named(deleted)} to the archive. To undo: baton restore ${platform.shellWord(deleted.id)}`,
      );
    }
    // Its title may hold the very secret for which it is forgotten, and the terminal may be recorded.
    const confirm = async ({ id, messageCount }: ForgetPlan): Promise<boolean> =>
      yes || ui.confirm(`Forget session ${id} (${counted(messageCount, "message")}) for good? [y/N]`);
    const forgotten = await forgetSession(host, ref, { archive: from, confirm });
    if (!forgotten) return ui.print("Nothing was removed");
    const { title: _, ...shown } = forgotten;
    if (json) return printJson(ui, shown);
    ui.print(`Forgot session ${shown.id}`);
  },
} satisfies Subcommand<{ forget?: boolean; from?: string; yes?: boolean; json?: boolean }>;

const named = ({ id, title }: { id: string; title: string }): string => (title ? `“${title}” (${id})` : id);
