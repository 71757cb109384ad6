import { codeOf } from "@baton/session-store";
import type { App } from "./app.ts";
import { allCommands } from "./commands/index.ts";
import { CliError, describeError } from "./errors.ts";

/** A slash and a word. A line that starts with a path, such as `/etc/hosts is wrong`, is a prompt. */
const COMMAND = /^\/([\w:-]+)(?:\s+(.*))?$/s;

export type Input =
  | { kind: "command"; name: string; args: string }
  | { kind: "shell"; command: string; excludeFromContext: boolean }
  | { kind: "prompt" };

export function parseInput(line: string): Input {
  const input = line.trim();
  const [, name, args = ""] = COMMAND.exec(input) ?? [];
  if (name) return { kind: "command", name, args };
  if (!input.startsWith("!")) return { kind: "prompt" };
  return { kind: "shell", command: input.replace(/^!!?\s*/, ""), excludeFromContext: input.startsWith("!!") };
}

/** Does what one typed line asks. It never throws: a failure is reported, and the session goes on. */
export async function handleInput(app: App, line: string): Promise<void> {
  const input = parseInput(line);
  try {
    if (input.kind === "command") await runCommand(app, input.name, input.args);
    else if (input.kind === "shell") await runShell(app, input.command, input.excludeFromContext);
    else if (line.trim()) await sendPrompt(app, line);
  } catch (error) {
    app.ui.error(describeError(error), { refusal: codeOf(error) === "streaming" });
  }
}

/** The reply, or undefined if there was none, in which case the user has been told why. */
export async function sendPrompt({ runtime, ui }: App, text: string): Promise<string | undefined> {
  try {
    const { status, reply, error } = await runtime.session.prompt(text);
    if (status === "failed") ui.error(error ?? "The request failed");
    return status === "done" ? reply : undefined;
  } catch (error) {
    // The prompt was not recorded, so it goes back to the user.
    ui.error(describeError(error));
    if (ui.interactive) ui.setEditorText(text);
    else ui.note(`Not sent: ${text}`);
    return undefined;
  }
}

async function runCommand(app: App, name: string, args: string): Promise<void> {
  const command = allCommands(app).find((candidate) => candidate.name === name);
  if (!command) throw new CliError(`Unknown command: /${name}. /help lists the commands.`);
  await command.run(app, args);
}

async function runShell({ runtime }: App, command: string, excludeFromContext: boolean): Promise<void> {
  if (!command) throw new CliError("Usage: !COMMAND, or !!COMMAND to keep it from the model");
  await runtime.session.runShell(command, { excludeFromContext });
}
