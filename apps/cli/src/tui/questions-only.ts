import type { Host } from "../host.ts";
import { interruptible } from "../signals.ts";
import { TerminalUi } from "./terminal-ui.ts";

/** Takes over the terminal for the questions that `ask` puts, and then gives it back. */
export function withTerminalUi<Answer>(host: Host, ask: (ui: TerminalUi) => Promise<Answer>): Promise<Answer> {
  const ui = new TerminalUi(host);
  return interruptible((signal) => {
    signal.addEventListener("abort", () => ui.beginLeaving());
    return ask(ui).finally(() => ui.close(host.ui));
  });
}
