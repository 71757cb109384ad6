import type { ImageBlock, TextBlock } from "@baton/session-format";
import type { Diagnostic, SessionEventHandler, SessionEventName } from "@baton/session-runtime";

export interface ToolSessionEvent {
  reason: "start" | "switch" | "branch" | "tree" | "shutdown";
  previousSessionFile: string | undefined;
}

export type ExtensionToolResult =
  string | { content: (TextBlock | ImageBlock)[]; details?: unknown; isError?: boolean };

/** `execute` has pi's signature, so a tool written for pi needs no change. */
export interface ExtensionTool {
  name: string;
  description: string;
  /** JSON Schema of the arguments. None by default. */
  parameters?: object;
  execute(
    toolCallId: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
    onUpdate: (partial: ExtensionToolResult) => void,
    context: { cwd: string },
  ): ExtensionToolResult | Promise<ExtensionToolResult>;
  /** Observes the lifecycle, and cannot cancel. */
  onSession?(event: ToolSessionEvent): unknown;
}

export interface ExtensionCommandContext {
  cwd: string;
  /** Fires when the user cancels the command. */
  signal: AbortSignal;
  notify(text: string): void;
  /** Queues a message to go to the model just before the user's next prompt. */
  nextTurn(text: string): void;
}

export interface ExtensionCommand {
  name: string;
  description: string;
  run(args: string, context: ExtensionCommandContext): unknown;
}

/** What an extension's default export is given. */
export interface ExtensionApi {
  on<Name extends SessionEventName>(name: Name, handler: SessionEventHandler<Name>): void;
  registerTool(tool: ExtensionTool): void;
  registerCommand(name: string, command: { description?: string; handler: ExtensionCommand["run"] }): void;
}

export interface Extensions {
  commands: ExtensionCommand[];
  tools: ExtensionTool[];
  /** One for each extension that did not load. */
  diagnostics: Diagnostic[];
}
