import type { App } from "../app.ts";
import type { SlashCommand } from "./command.ts";

const SHELL: [string, string][] = [
  ["!COMMAND", "Run a shell command and record it"],
  ["!!COMMAND", "The same, kept from the model"],
];

const KEYS: [string, string][] = [
  ["Enter", "Send; while the agent works, steer it"],
  ["Alt+Enter", "While the agent works, queue a follow-up"],
  ["Alt+Up", "Take queued messages back"],
  ["Shift+Enter, Ctrl+J", "New line"],
  ["Tab", "Complete a command or a path"],
  ["Up, Down", "Earlier prompts"],
  ["Esc", "Stop the agent, or cancel"],
  ["Ctrl+O", "Unfold or fold output and thinking"],
  ["Ctrl+C", "Clear the editor; twice, quit"],
  ["Ctrl+D", "Quit"],
];

export function helpFor(commandsOf: (app: App) => SlashCommand[]): SlashCommand {
  return {
    name: "help",
    description: "List the commands",
    run(app) {
      const commands = commandsOf(app).map(({ name, usage, description }): [string, string] => [
        usage ? `/${name} ${usage}` : `/${name}`,
        description,
      ]);
      app.ui.table([...commands, ...SHELL]);
      if (app.ui.interactive) app.ui.table(KEYS);
    },
  };
}
