import { checkSession } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { refOrPick } from "../args/ref-argument.ts";
import { describeNotes, describeProblem } from "../notices.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: addJsonOption,
  examples: [["check last", "Exits with 1 if anything is wrong"]],
  async run(host, [given], { json }) {
    const { ui } = host;
    const ref = await refOrPick(host, given, "Check");
    if (ref === undefined) return;
    const result = await checkSession(host, ref);
    const { path, problems, notes, repairable } = result;
    const entries = counted(result.entryCount, "entry", "entries");
    if (json) printJson(ui, result);
    else {
      const found = problems.map(describeProblem).join("\n") || `No problems in ${path} (${entries})`;
      ui.print([found, ...describeNotes(notes)].join("\n"));
    }
    if (problems.length === 0) return;
    const advice = repairable ? `\nWrite a clean file with: baton --repair ${platform.shellWord(path)}` : "";
    ui.error(`${counted(problems.length, "problem")} in ${path}; ${entries} readable.${advice}`);
  },
} satisfies Subcommand<{ json?: boolean }>;
