import { grouped } from "../ui/wording.ts";
import type { SlashCommand } from "./command.ts";

export const compact: SlashCommand = {
  name: "compact",
  usage: "[INSTRUCTIONS]",
  description: "Summarise older messages to free the context",
  async run({ runtime: { session }, ui }, args) {
    const result = await session.compact(args || undefined);
    if (!result) return ui.note("Compaction cancelled");
    ui.print(`Compacted from about ${grouped(result.tokensBefore)} to ${grouped(session.contextUse.tokens)} tokens`);
  },
};
