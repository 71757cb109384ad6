import { liveExportable } from "../export/export-session.ts";
import { parseShareArguments } from "../share/options.ts";
import type { SlashCommand } from "./command.ts";

export const share: SlashCommand = {
  name: "share",
  usage: "[options]",
  description: "Upload the session as a page, with secrets masked",
  async run(app, args) {
    const options = parseShareArguments(args);
    const source = await liveExportable(app);
    const { shareSession } = await import("../share/share-session.ts");
    const { settled } = await shareSession(app, source, options);
    // A person gets the editor back at once; a script's next line waits.
    if (!app.ui.interactive) await settled;
  },
};
