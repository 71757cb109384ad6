import { THINKING_LEVELS } from "@baton/session-agent";
import { updateSettings } from "@baton/session-service";
import type { SlashCommand } from "./command.ts";

export const thinking: SlashCommand = {
  name: "thinking",
  usage: "[LEVEL]",
  description: "Choose the thinking level",
  async run(app, args) {
    const { session } = app.runtime;
    const initial = session.thinkingLevel;
    const choices = THINKING_LEVELS.map((value) => ({
      label: value,
      value,
      detail: value === initial ? "current" : "",
    }));
    const level = args || (await app.ui.choose("Choose a thinking level", choices, { initial }));
    if (level) session.setThinkingLevel(level);
    app.ui.print(`Thinking level: ${session.thinkingLevel}`);
    if (level) await updateSettings(app, { defaultThinkingLevel: level });
  },
};
