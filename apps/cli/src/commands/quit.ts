import type { SlashCommand } from "./command.ts";

export const quit: SlashCommand = {
  name: "quit",
  description: "Leave Baton",
  run(app) {
    app.quitting = true;
  },
};
