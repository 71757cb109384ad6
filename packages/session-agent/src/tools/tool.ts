import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ImageBlock, TextBlock, ToolDefinition } from "@baton/session-format";
import type { Env } from "../models/chat-model.ts";

export interface Workspace {
  cwd: string;
  env: Env;
  /** Where long output is kept whole. Undefined for a session in memory. */
  artifactsDir: string | undefined;
}

export interface ToolContext extends Workspace {
  callId: string;
  signal: AbortSignal;
  onOutput(delta: string): void;
}

export interface ToolOutput {
  content: (TextBlock | ImageBlock)[];
  /** Stored in the session, and not sent to the model. */
  details?: unknown;
  isError?: boolean;
}

/** An error that `run` throws goes to the model as the result. */
export interface Tool<Arguments = never> extends ToolDefinition {
  parameters: object;
  /** Mends arguments before they are checked against `parameters`. */
  prepare?(args: Record<string, unknown>): unknown;
  run(args: Arguments, context: ToolContext): Promise<ToolOutput>;
}

export const textOutput = (text: string): ToolOutput => ({ content: [{ type: "text", text }] });

export const PATH_PARAMETER = { type: "string", description: "Absolute, or relative to the working directory" };

export function resolvePath(path: string, { cwd, env }: Workspace): string {
  return resolve(
    cwd,
    path.replace(/^~(?=$|\/)/, () => env.HOME ?? homedir()),
  );
}
