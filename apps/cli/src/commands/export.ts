import { unquote } from "../args/unquote.ts";
import { exportAndReport } from "../export/export-and-report.ts";
import { parseExportArguments } from "../export/export-options.ts";
import { liveSession } from "../export/live-session.ts";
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
    const path = await exportAndReport(app, await liveSession(app), options);
    if (path && !path.endsWith(".jsonl")) await ui.open(path);
  },
};
