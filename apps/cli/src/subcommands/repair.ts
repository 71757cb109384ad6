import { repairStoredSession } from "@baton/session-service";
import { refOrPick } from "../args/ref-argument.ts";
import { describeProblem } from "../notices.ts";
import { interruptible } from "../signals.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: addJsonOption,
  examples: [["repair 3fa8", "Mend what baton check 3fa8 lists"]],
  async run(host, [given], { json }) {
    const { ui } = host;
    const ref = await refOrPick(host, given, "Repair");
    if (ref === undefined) return;
    const result = await interruptible(() => repairStoredSession(host, ref));
    const { path, problems, entryCount, backup } = result;
    if (json) return printJson(ui, result);
    if (!backup) return ui.print(`Nothing to repair in ${path}`);
    const repaired = `Repaired ${path} (${counted(entryCount, "entry", "entries")})`;
    ui.print([...problems.map(describeProblem), repaired, `The original is kept as ${backup}`].join("\n"));
  },
} satisfies Subcommand<{ json?: boolean }>;
