import { planResume } from "@baton/session-service";
import { Option } from "commander";
import { placeOrPick } from "../args/ref-argument.ts";
import { type AgentOptions, addAgentOptions, checkAgentOptions, isForOwnAgent } from "../args/session-options.ts";
import { catchUpAndReport } from "../resume/catch-up-and-report.ts";
import { openInBaton } from "../resume/open-in-baton.ts";
import { printJson } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions(command) {
    command.addOption(
      new Option("--in <AGENT>", "open it in Baton, as any option of its agent does").choices(["baton"]),
    );
    command.addOption(new Option("--from <PLACE>", "restore it from this archive first").conflicts("json"));
    addAgentOptions(command).option("--json", "print the command that resumes it, as JSON, and run nothing");
  },
  examples: [
    ["resume", "Pick one of this project's sessions"],
    ["resume last", "Go back into the latest, in its own agent"],
    ["resume 3fa8 --from /mnt/sessions", "Carry on what another machine backed up there"],
    ["resume 3fa8 --in baton", "Carry it on in Baton's agent"],
    ['resume last -p "Run the tests"', "Send one prompt to the latest, in Baton"],
  ],
  async run(host, [given], options) {
    checkAgentOptions(options);
    const { ui } = host;
    const inBaton = options.in === "baton" || isForOwnAgent(options);
    const picked = await placeOrPick(host, given, "Resume");
    if (!picked) return;
    if (options.json) {
      const { id, source, cwd, command } = await planResume(host, picked.ref, { inBaton, runPrograms: false });
      return printJson(ui, { id, source, cwd, command });
    }
    if (inBaton || !ui.interactive) {
      const caughtUp = await catchUpAndReport(host, picked.ref, { archive: options.from, inBaton: true });
      const work = caughtUp && { ref: caughtUp.ref, hit: picked.hit, isApart: caughtUp.apart?.isNamed };
      return work && openInBaton(host, work, { ...options, inThisClone: true });
    }
    const { goBackIn } = await import("../resume/go-back-in.ts");
    if (!(await goBackIn(host, picked.ref, options, picked.hit))) ui.note("Resume cancelled");
  },
} satisfies Subcommand<AgentOptions & { in?: "baton"; from?: string; json?: boolean }>;
