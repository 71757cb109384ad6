import { Command } from "commander";
import { parseWords } from "../args/parse.ts";
import { addHandoffOptions, type HandoffOptions } from "../handoff/handoff-options.ts";
import type { SlashCommand } from "./command.ts";

export const handoff: SlashCommand = {
  name: "handoff",
  usage: "[AGENT] [options]",
  description: "Carry the session on in another agent",
  async run(app, args) {
    const { log, session } = app.runtime;
    const command = addHandoffOptions(new Command("/handoff")).argument("[AGENT]").helpOption(false);
    parseWords(command, args.split(/\s+/).filter(Boolean), "See /help.");
    const options = command.opts<HandoffOptions>();
    if (session.isStreaming) return app.ui.error("Wait for the reply, or press Esc to stop it.", { refusal: true });
    await log.verify();
    const path = log.copiedFrom ?? (log.persisted ? log.file : undefined);
    const { handOffAndReport } = await import("../handoff/hand-off-and-report.ts");
    await handOffAndReport(app, { session: log.session, path }, { ...options, to: command.args[0] ?? options.to });
  },
};
