import { planSetup } from "@baton/session-service";
import { CliError } from "../errors.ts";
import { ownCommand } from "../own-command.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { describeAgents, describeChanges } from "../ui/setup-report.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[AGENT...]",
  addOptions: (command) =>
    addJsonOption(
      command
        .option("--remove", "take out what setup added")
        .option("--dry-run", "show what would change, and stop")
        .option("-y, --yes", "ask nothing"),
    ),
  examples: [
    ["setup", "Connect every installed agent, after asking"],
    ["setup codex --remove", "Disconnect one"],
  ],
  async run(host, agents, { remove, dryRun, yes, json }) {
    const { ui, home } = host;
    const { apply, ...planned } = await planSetup(host, { agents, remove, program: ownCommand() });
    const hasWork = planned.changes.length > 0;
    const asks = hasWork && !yes && !dryRun;
    // With a question to come, the plan must be seen wherever the output goes.
    if (hasWork && (asks || !json)) ui[asks ? "note" : "print"](describeChanges(planned, home));
    if (asks && !ui.canAsk) throw new CliError("Nothing was changed. With no terminal to ask, add --yes.");
    if (asks && !(await ui.confirm("Make these changes? [y/N]"))) throw new CliError("Nothing was changed");
    const plan = dryRun ? planned : await apply();
    if (json) printJson(ui, plan);
    else ui.print(describeAgents(plan, home, !!dryRun));
    for (const { place, cause, remedy } of plan.problems) ui.error(`Left ${place} alone: ${cause}\n${remedy}`);
  },
} satisfies Subcommand<{ remove?: boolean; dryRun?: boolean; yes?: boolean; json?: boolean }>;
