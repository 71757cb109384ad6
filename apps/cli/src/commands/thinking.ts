import type { SlashCommand } from "./command.ts";

export const thinking: SlashCommand = {
  name: "thinking",
  usage: "[LEVEL]",
  description: "Choose the thinking level",
  run({ runtime, ui }, args) {
    if (args) runtime.session.setThinkingLevel(args);
    ui.print(`Thinking level: ${runtime.session.thinkingLevel}`);
  },
};
