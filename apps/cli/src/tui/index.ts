import { createInterface } from "node:readline";
import type { App } from "../app.ts";
import { handleInput } from "../input.ts";
import type { PlainUi } from "../ui/plain-ui.ts";
import type { Ui } from "../ui/ui.ts";

/** The terminal's `Ui` until a session is running: the picker and the questions of start-up. */
export function createStartupUi(plain: PlainUi): Ui {
  return plain;
}

/** Takes over the terminal, and `app.ui`, until the user leaves. */
export async function runTerminal(app: App): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    await handleInput(app, line);
    if (app.quitting) break;
  }
}
