import type { ContextMessage, ModelRef } from "@baton/session-format";
import type { SessionLog } from "@baton/session-store";
import type { Diagnostic } from "./diagnostics.ts";
import type { StartReason } from "./events.ts";

export interface LoadedContext {
  messages: ContextMessage[];
  /** How many older entries were left out because the context is too large to hold. No model could take them. */
  omittedEntries: number;
}

/** All that the runtime needs of an agent. The agent appends its own messages to the log it was made with. */
export interface AgentSession<Event = unknown> {
  readonly isStreaming: boolean;
  readonly model: ModelRef | undefined;
  setSessionId(id: string): void;
  replaceMessages(context: LoadedContext): void;
  /** Takes the model if it is available, and says whether it was. Records nothing. */
  restoreModel(model: ModelRef): boolean | Promise<boolean>;
  /** Undefined asks for the default. Records nothing. */
  restoreThinkingLevel(level: string | undefined): void;
  subscribe(listener: (event: Event) => void): () => void;
  /** Stops running work, and resolves once the aborted turn is in the log. */
  abort(): Promise<void>;
  /** Drops the steering, follow-up and next-turn queues. */
  clearQueues(): void;
  /** The log is not the agent's to close. */
  dispose(): void | Promise<void>;
}

export type AgentEventOf<Agent> = Agent extends AgentSession<infer Event> ? Event : never;

export interface BuiltSession<Agent, Services> {
  session: Agent;
  services: Services;
  diagnostics?: Diagnostic[];
}

/** Builds the agent for a log. Start-up and every transition call the same one, so configuration cannot drift. */
export type SessionFactory<Agent, Services> = (request: {
  log: SessionLog;
  cwd: string;
  reason: StartReason;
}) => BuiltSession<Agent, Services> | Promise<BuiltSession<Agent, Services>>;
