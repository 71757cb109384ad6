import { sessionName } from "@baton/session-format";
import { unquote } from "../args/unquote.ts";
import { unbroken } from "../ui/wording.ts";
import type { SlashCommand } from "./command.ts";

export const name: SlashCommand = {
  name: "name",
  usage: "[NAME]",
  description: "Name the session, or show its name",
  run({ runtime: { log }, ui }, args) {
    if (args) {
      log.append({ type: "session_info", name: unquote(args).replace(/\s+/g, " ") });
      log.flush();
    }
    const current = sessionName(log.session);
    ui.print(current ? `Session name: ${unbroken(current)}` : "This session has no name. Give it one with /name NAME");
  },
};
