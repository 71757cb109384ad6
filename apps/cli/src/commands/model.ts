import { updateSettings } from "../settings.ts";
import type { SlashCommand } from "./command.ts";

export const model: SlashCommand = {
  name: "model",
  usage: "[PROVIDER/ID]",
  description: "Choose the model",
  async run(app, args) {
    const { session, services } = app.runtime;
    if (args) {
      const chosen = await services.models.find(args);
      await session.setModel(chosen);
      await updateSettings(app, { defaultModel: `${chosen.provider}/${chosen.modelId}` });
    }
    app.ui.print(`Model: ${session.model ? `${session.model.provider}/${session.model.modelId}` : "none"}`);
  },
};
