import { CliError } from "../errors.ts";
import { unquote, userPath } from "../paths.ts";
import { copyFrom, withOrigin } from "../refs/resume.ts";
import type { SlashCommand } from "./command.ts";
import { showSwitch } from "./switched.ts";

export const importCommand: SlashCommand = {
  name: "import",
  usage: "PATH",
  description: "Copy a session file or exported page into the store, and switch to it",
  async run(app, args) {
    if (!unquote(args)) throw new CliError("Usage: /import PATH");
    const path = userPath(unquote(args));
    const agent = (await import("../catalog.ts")).foreignOwner(app, path);
    const result = await copyFrom(app, path, (source) => app.runtime.importFromJsonl(withOrigin(source, agent)), false);
    const { id } = app.runtime.log.session.header;
    showSwitch(app, result, !result.cancelled && result.created ? `Imported session ${id}` : "Resumed session");
  },
};
