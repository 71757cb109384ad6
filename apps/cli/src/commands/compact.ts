import type { SlashCommand } from "./command.ts";

export const compact: SlashCommand = {
  name: "compact",
  usage: "[INSTRUCTIONS]",
  description: "Summarise older messages to free the context",
  async run({ runtime }, args) {
    await runtime.session.compact(args || undefined);
  },
};
