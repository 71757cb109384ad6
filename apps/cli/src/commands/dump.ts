import type { SlashCommand } from "./command.ts";

export const dump: SlashCommand = {
  name: "dump",
  description: "Copy what the model has, as plain text",
  async run(app) {
    const { dumpAndReport } = await import("../export/dump-and-report.ts");
    const { runtime } = app;
    const { system, model, thinkingLevel } = runtime.session;
    return dumpAndReport(app, {
      session: runtime.log.session,
      path: runtime.log.file ?? "",
      system,
      model,
      thinkingLevel,
    });
  },
};
