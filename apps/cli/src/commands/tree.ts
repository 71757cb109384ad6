import { CliError } from "../errors.ts";
import type { SlashCommand } from "./command.ts";

export const tree: SlashCommand = {
  name: "tree",
  usage: "[ENTRY]",
  description: "Move to another entry of this session",
  async run({ runtime, ui }, args) {
    if (!args) throw new CliError("Usage: /tree ENTRY");
    await runtime.navigateTree(args);
    ui.repaint();
    ui.print(`Moved to ${args}`);
  },
};
