import type { Command } from "commander";
import type { Ui } from "./ui.ts";

export const addJsonOption = (command: Command): Command => command.option("--json", "print the result as JSON");

/** Control characters are escaped rather than dropped on the way to the terminal, so the data stays exact. */
export function printJson(ui: Ui, value: unknown): void {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  ui.print(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped));
}
