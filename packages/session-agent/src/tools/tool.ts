import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ImageBlock, TextBlock, ToolDefinition } from "@baton/session-format";
import type { Env } from "../models/chat-model.ts";

/** What the model wants to do that has to wait for the user. `path` is where the write would really land. */
export type ApprovalRequest = { kind: "shell"; command: string } | { kind: "write"; path: string };

/** Anything but true refuses, and a text tells the model why. `signal` fires if the work is stopped meanwhile. */
export type Approve = (request: ApprovalRequest, signal: AbortSignal) => Promise<boolean | string>;

export interface Workspace {
  cwd: string;
  env: Env;
  /** Where long output is kept whole. Undefined for a session in memory. */
  artifactsDir: string | undefined;
  /** Asked before each of the model's shell commands, and its writes outside the project. Without it, all of them run. */
  approve?: Approve;
  /** A folder of the project. Set it where `cwd` comes from a session's header, which someone else may have written. */
  project?: string;
  /** Folders that count as outside even where they lie in the project, such as one that code is loaded from. */
  guarded?: readonly string[];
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
  /** What about a call has to be approved, if anything. */
  asks?(args: Arguments, workspace: Workspace): ApprovalRequest | undefined;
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
