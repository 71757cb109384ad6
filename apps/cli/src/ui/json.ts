import type { Command } from "commander";
import type { Ui } from "./ui.ts";

export const addJsonOption = (command: Command): Command => command.option("--json", "print the result as JSON");

export function printJson(ui: Ui, value: unknown): void {
  ui.print(escapeControls(JSON.stringify(value, null, 2)));
}

/** JSON may hold controls that a terminal obeys. They are escaped rather than dropped, so the data stays exact. */
export function escapeControls(json: string): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped);
}
