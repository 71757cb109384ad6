import type { ModelRef } from "@baton/session-format";
import { updateSettings } from "@baton/session-service";
import type { App } from "../app.ts";
import { unquote } from "../args/unquote.ts";
import type { SlashCommand } from "./command.ts";

const nameOf = ({ provider, modelId }: ModelRef): string => `${provider}/${modelId}`;

export const model: SlashCommand = {
  name: "model",
  usage: "[PROVIDER/ID]",
  description: "Choose the model",
  async run(app, args) {
    const { session, services } = app.runtime;
    const chosen = args ? await services.models.find(unquote(args)) : await offerModels(app);
    if (chosen) await session.setModel(chosen);
    app.ui.print(`Model: ${session.model ? nameOf(session.model) : "none"}`);
    // A local server is known only while its flags are given, so it would be no use as the default.
    if (chosen && chosen.provider !== services.models.local?.provider) {
      await updateSettings(app, { defaultModel: nameOf(chosen) });
    }
  },
};

async function offerModels({ runtime, ui }: App): Promise<ModelRef | undefined> {
  const { models } = runtime.services;
  const available = await models.available();
  const current = runtime.session.model && nameOf(runtime.session.model);
  if (available.length === 0) ui.note(await models.setUpAdvice());
  else if (!ui.interactive) ui.note(available.map(nameOf).join("\n"));
  else {
    const choices = available.map((ref) => {
      const label = nameOf(ref);
      return { label, value: ref, detail: label === current ? "current" : undefined };
    });
    return ui.choose("Choose a model", choices, { initial: available.find((ref) => nameOf(ref) === current) });
  }
  return undefined;
}
