import type { Host } from "../host.ts";
import { interruptible } from "../signals.ts";
import type { Choice } from "../ui/ui.ts";
import { choose } from "./dialogs/choose.ts";
import { chooseTarget } from "./dialogs/choose-target.ts";
import { Screen } from "./screen.ts";

/** Takes over the terminal for the questions that `ask` puts, and then gives it back. */
export function withScreen<Answer>(ask: (screen: Screen) => Promise<Answer>, screen = new Screen()): Promise<Answer> {
  return interruptible(async (signal) => {
    const leave = (): void => screen.beginLeaving();
    signal.addEventListener("abort", leave);
    // A terminal that is closed may show it here before its SIGHUP arrives.
    process.stdin.on("error", leave).on("end", leave);
    try {
      return await ask(screen);
    } finally {
      await screen.close();
      process.stdin.off("error", leave).off("end", leave);
    }
  });
}

export const chooseInNewScreen = <Value>(title: string, choices: Choice<Value>[]): Promise<Value | undefined> =>
  withScreen((screen) => choose(screen, title, choices));

export const askForTarget = (host: Host): Promise<string | undefined> =>
  withScreen((screen) => chooseTarget(screen, host));
