import { promptText } from "@baton/session-format";
import { CliError } from "../errors.ts";
import type { SlashCommand } from "./command.ts";
import { forkSession } from "./fork.ts";

export const branch: SlashCommand = {
  name: "branch",
  description: "Fork from an earlier prompt",
  async run(app) {
    const { log } = app.runtime;
    await log.verify();
    const prompts = [];
    for (const entry of log.session.entries(log.session.path())) {
      const text = promptText(entry);
      if (text !== undefined) prompts.push({ label: text.slice(0, 200).replace(/\s+/g, " "), value: entry.id });
    }
    if (prompts.length === 0) throw new CliError("No prompts to branch from yet.");
    if (!app.ui.interactive) {
      app.ui.print(prompts.map(({ label, value }) => `${value}  ${label}`).join("\n"));
      return app.ui.note("Choose one with /fork ENTRY");
    }
    const entryId = await app.ui.choose("Fork from before which prompt?", prompts.reverse());
    if (entryId) await forkSession(app, { entryId });
  },
};
