import { CliError } from "../errors.ts";
import type { SlashCommand } from "./command.ts";
import { assertIdle, choiceLines, promptChoices } from "./entry-choices.ts";
import { forkSession } from "./fork.ts";
import { readInSlices } from "./read-in-slices.ts";

export const branch: SlashCommand = {
  name: "branch",
  description: "Fork from an earlier prompt",
  async run(app) {
    assertIdle(app, "fork");
    const prompts = await readInSlices(app, promptChoices);
    if (!prompts) return;
    if (prompts.length === 0) throw new CliError("No prompts to branch from yet.");
    if (!app.ui.interactive) {
      app.ui.print(choiceLines(prompts));
      return app.ui.note("Choose one with /fork ENTRY");
    }
    const entryId = await app.ui.choose("Fork from before which prompt?", prompts, { initial: prompts.at(-1)?.value });
    if (entryId) await forkSession(app, { entryId });
  },
};
