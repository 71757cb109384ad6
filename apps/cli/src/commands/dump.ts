import { dumpSession } from "../export/dump-session.ts";
import type { SlashCommand } from "./command.ts";

export const dump: SlashCommand = {
  name: "dump",
  description: "Copy what the model has, as plain text",
  run({ runtime, ui }) {
    const { system, model, thinkingLevel } = runtime.session;
    return dumpSession(ui, runtime.log.session, { system, model, thinkingLevel });
  },
};
