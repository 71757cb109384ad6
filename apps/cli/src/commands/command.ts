import type { App } from "../app.ts";

export interface SlashCommand {
  name: string;
  /** What may follow the name, for help and completion. */
  usage?: string;
  description: string;
  /** `args` is the rest of the line as typed. A failure is thrown. */
  run(app: App, args: string): void | Promise<void>;
}
