import { Input } from "@earendil-works/pi-tui";
import { isYes } from "../../ui/ui.ts";
import { oneLine, rule, wrap } from "../layout.ts";
import type { Screen } from "../screen.ts";
import { bold } from "../style.ts";
import { isCancel } from "./pick-list.ts";

/** One line of text. Undefined if the user backs out. */
export function askText(
  screen: Screen,
  question: string,
  initial = "",
  signal?: AbortSignal,
): Promise<string | undefined> {
  return screen.ask<string>((done) => {
    signal?.addEventListener("abort", () => done(), { once: true });
    const input = new Input({ prompt: "> " });
    input.focused = true;
    input.setValue(oneLine(initial));
    input.onSubmit = (value) => done(oneLine(value));
    return {
      render: (width) => [rule(width), ...wrap(question, width, bold), ...input.render(width), rule(width)],
      handleInput: (data) => (isCancel(data) ? done() : input.handleInput(data)),
    };
  });
}

/** Takes a yes and Enter, so that no stray key uploads or deletes anything. */
export async function confirm(screen: Screen, question: string): Promise<boolean> {
  return isYes(await askText(screen, question));
}
