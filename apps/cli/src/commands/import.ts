import { importSession } from "@baton/session-service";
import { unquote } from "../args/unquote.ts";
import { CliError } from "../errors.ts";
import type { SlashCommand } from "./command.ts";
import { showSwitch } from "./switched.ts";

export const importCommand: SlashCommand = {
  name: "import",
  usage: "PATH",
  description: "Copy a session file or exported page into the store, and switch to it",
  async run(app, args) {
    if (!unquote(args)) throw new CliError("Usage: /import PATH");
    const result = await importSession(app, unquote(args), {
      import: (source, how) => app.runtime.importFromJsonl(source, how),
    });
    const { id } = app.runtime.log.session.header;
    showSwitch(app, result, !result.cancelled && result.created ? `Imported session ${id}` : "Resumed session");
  },
};
