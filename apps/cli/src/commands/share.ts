import { liveSession } from "../export/live-session.ts";
import { parseShareArguments } from "../share/share-options.ts";
import type { SlashCommand } from "./command.ts";

export const share: SlashCommand = {
  name: "share",
  usage: "[options]",
  description: "Upload the session as a page, with secrets masked",
  async run(app, args) {
    const options = parseShareArguments(args);
    const source = await liveSession(app);
    const { shareAndReport } = await import("../share/share-and-report.ts");
    const { settled } = await shareAndReport(app, source, options);
    // A person gets the editor back at once; a script's next line waits.
    if (!app.ui.interactive) await settled;
  },
};
