import { exportSession, liveExportable } from "../export/export-session.ts";
import { parseExportArguments } from "../export/options.ts";
import { unquote } from "../paths.ts";
import type { SlashCommand } from "./command.ts";

export const exportCommand: SlashCommand = {
  name: "export",
  usage: "[PATH] [options]",
  description: "Write the session as HTML, Markdown, JSONL or text",
  async run(app, args) {
    const { ui } = app;
    if (/^(copy|clipboard)$|(^|\s)--copy(\s|$)/i.test(unquote(args))) {
      return ui.error("/export writes a file. Use /dump to copy the session to the clipboard.", { refusal: true });
    }
    const options = parseExportArguments(args);
    if (options.out === "-" && ui.interactive) {
      return ui.error("In a terminal /export needs a file. Use /dump to copy the session.", { refusal: true });
    }
    const path = await exportSession(app, await liveExportable(app), options);
    if (path && !path.endsWith(".jsonl")) await ui.open(path);
  },
};
