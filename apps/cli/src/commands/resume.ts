import { unquote } from "../paths.ts";
import { resume } from "../refs/resume.ts";
import type { SlashCommand } from "./command.ts";
import { showSwitch } from "./switched.ts";

export const resumeCommand: SlashCommand = {
  name: "resume",
  usage: "[REF]",
  description: "Switch to another session",
  async run(app, args) {
    const { runtime } = app;
    const result = await resume(app, unquote(args) || undefined, runtime.cwd, {
      open: (path, cwd) => runtime.switchSession(path, { cwd }),
      import: (source, cwd) => runtime.importFromJsonl(source, { cwd }),
      fork: (source) => runtime.fork({ source }),
    });
    if (result) showSwitch(app, result, "Resumed session");
  },
};
