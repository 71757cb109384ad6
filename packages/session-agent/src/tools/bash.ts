import { printable } from "@baton/session-format";
import { withCutNote } from "./captured-output.ts";
import { runCommand } from "./shell.ts";
import { type Tool, textOutput } from "./tool.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const bashTool: Tool<{ command: string; timeout?: number }> = {
  name: "bash",
  description:
    "Run a shell command in the working directory, with no input. Returns stdout and stderr; of long output, the end and the path of a file that holds all of it.",
  parameters: {
    type: "object",
    properties: {
      command: { type: "string" },
      timeout: { type: "number", description: "Seconds after which to end the command. No limit by default" },
    },
    required: ["command"],
  },
  asks: ({ command }) => ({ kind: "shell", command }),
  async run({ command, timeout = 0 }, context) {
    const limit = new AbortController();
    const timer = timeout > 0 ? setTimeout(() => limit.abort(), Math.min(timeout * 1000, LONGEST_TIMER_MS)) : undefined;
    const signal = AbortSignal.any([context.signal, limit.signal]);
    const result = await runCommand(command, { ...context, signal }).finally(() => clearTimeout(timer));
    const { exitCode, cancelled, fullOutputPath } = result;
    let ending = exitCode === undefined ? "Ended by a signal" : exitCode !== 0 && `Exit status ${exitCode}`;
    if (cancelled) ending = context.signal.aborted ? "Aborted" : `Timed out after ${timeout} s`;
    const text = [printable(withCutNote(result)).trimEnd(), ending].filter(Boolean).join("\n\n");
    return { ...textOutput(text || "(no output)"), isError: Boolean(ending), details: { exitCode, fullOutputPath } };
  },
};
