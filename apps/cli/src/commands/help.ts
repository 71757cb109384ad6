import type { App } from "../app.ts";
import type { SlashCommand } from "./command.ts";

export function helpFor(commandsOf: (app: App) => SlashCommand[]): SlashCommand {
  return {
    name: "help",
    description: "List the commands",
    run(app) {
      const rows = [
        ...commandsOf(app).map(({ name, usage, description }) => [`/${name} ${usage ?? ""}`, description]),
        ["!COMMAND", "Run a shell command and record it"],
        ["!!COMMAND", "The same, kept from the model"],
      ] as [string, string][];
      const width = Math.max(...rows.map(([typed]) => typed.length));
      app.ui.print(rows.map(([typed, description]) => `${typed.padEnd(width)}  ${description}`).join("\n"));
    },
  };
}
