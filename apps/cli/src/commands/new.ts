import type { SlashCommand } from "./command.ts";
import { showSwitch } from "./switched.ts";

export const newCommand: SlashCommand = {
  name: "new",
  description: "Start a new session",
  async run(app) {
    showSwitch(app, await app.runtime.newSession(), "New session started");
  },
};
