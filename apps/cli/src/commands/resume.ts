import { resumeSession } from "@baton/session-service";
import { refOrPick } from "../args/ref-argument.ts";
import { unquote } from "../args/unquote.ts";
import { resumeQuestions } from "../resume-questions.ts";
import type { SlashCommand } from "./command.ts";
import { showSwitch } from "./switched.ts";

export const resumeCommand: SlashCommand = {
  name: "resume",
  usage: "[REF]",
  description: "Switch to another session",
  async run(app, args) {
    const { runtime } = app;
    const ref = await refOrPick(app, unquote(args) || undefined, "Resume", runtime.cwd);
    if (ref === undefined) return;
    const result = await resumeSession(app, ref, {
      ...resumeQuestions(app.ui),
      here: runtime.cwd,
      opener: {
        open: (path, cwd) => runtime.switchSession(path, { cwd }),
        import: (source, how) => runtime.importFromJsonl(source, how),
        fork: (source) => runtime.fork({ source }),
      },
    });
    if (result) showSwitch(app, result, "Resumed session");
  },
};
