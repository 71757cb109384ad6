import { createInterface } from "node:readline";
import type { AgentEvent } from "@baton/session-agent";
import { toolAction } from "@baton/session-format";
import type { App } from "./app.ts";
import { CliError } from "./errors.ts";
import { handleInput, sendPrompt } from "./input.ts";
import { interruptible } from "./signals.ts";
import type { PlainUi } from "./ui/plain-ui.ts";
import { readLine } from "./ui/read-line.ts";

/** Handles each line of stdin as if typed, one after another. */
export function runPiped(app: App, ui: PlainUi): Promise<void> {
  app.runtime.subscribe((event) => show(ui, event));
  return untilInterrupted(app, async (signal) => {
    const input = { input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY, signal };
    for await (const line of ui.canAsk ? typedLines(signal) : createInterface(input)) {
      if (signal.aborted) break;
      await handleInput(app, line);
      ui.endLine();
      if (app.quitting) break;
    }
  });
}

/** The terminal is read only between inputs, so that the answer to a question is not taken for the next one. */
async function* typedLines(signal: AbortSignal): AsyncGenerator<string> {
  for (let line = await readLine({ signal }); line !== undefined; line = await readLine({ signal })) yield line;
}

/** One prompt. Only the last reply reaches stdout. */
export function runPrint(app: App, text: string): Promise<void> {
  if (!text.trim()) throw new CliError("-p needs a prompt.");
  app.runtime.subscribe((event) => event.type === "notice" && app.ui.note(event.message));
  return untilInterrupted(app, async () => {
    const reply = await sendPrompt(app, text);
    if (reply !== undefined) app.ui.print(reply);
  });
}

/** A signal stops the running turn, which is then recorded as aborted. */
function untilInterrupted({ runtime }: App, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  return interruptible((signal) => {
    // A failure to close is reported by the caller, who awaits the same promise.
    signal.addEventListener("abort", () => runtime.close().catch(() => {}));
    return work(signal);
  });
}

function show(ui: PlainUi, event: AgentEvent): void {
  if (event.type === "text" || event.type === "shell-output") ui.stream(event.delta);
  else if (event.type === "notice") ui.note(event.message);
  else if (event.type === "tool-start") {
    const action = toolAction(event.call);
    const subject = action.kind === "shell" ? action.command : "path" in action ? action.path : "";
    ui.note(`[${event.call.name}] ${subject.split("\n", 1)[0]}`.trimEnd());
  } else if (event.type === "entry" && event.entry.type === "message") {
    ui.endLine();
    const { message } = event.entry;
    if (message.role === "bashExecution" && message.exitCode) ui.note(`Exit status ${message.exitCode}`);
  }
}
