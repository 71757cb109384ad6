import { sessionName } from "@baton/session-format";
import { markSession } from "@baton/session-service";
import { unquote } from "../args/unquote.ts";
import { unbroken } from "../ui/wording.ts";
import type { SlashCommand } from "./command.ts";

export const name: SlashCommand = {
  name: "name",
  usage: "[NAME]",
  description: "Name the session, or show its name",
  async run(app, args) {
    const { runtime, ui } = app;
    const { log } = runtime;
    if (args) {
      log.append({ type: "session_info", name: unquote(args).replace(/\s+/g, " ") });
      log.flush();
      // A name from `baton rename` would stand before this one.
      await markSession(app, log, { name: "" });
    }
    const current = sessionName(log.session);
    ui.print(current ? `Session name: ${unbroken(current)}` : "This session has no name. Give it one with /name NAME");
  },
};
