import { handOffAndReport } from "../handoff/hand-off-and-report.ts";
import { addHandoffOptions, type HandoffOptions } from "../handoff/handoff-options.ts";
import { addJsonOption } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: (command) => addJsonOption(addHandoffOptions(command)),
  takesTeam: true,
  examples: [
    ["handoff --to codex", "Carry this project's latest session on in Codex"],
    ["handoff --to claude-code", "Bring it back, with what was done there"],
    ["handoff 7acd --to pi --max-tokens 30000", "Fit it to a model with a small context"],
  ],
  run: (host, [ref = "last"], options) => handOffAndReport(host, ref, options),
} satisfies Subcommand<HandoffOptions>;
