export type { AgentSession, LoadedContext, SessionFactory } from "./agent-session.ts";
export type { Diagnostic } from "./diagnostics.ts";
export { SessionRuntimeError, type SessionRuntimeErrorCode } from "./errors.ts";
export {
  type EntryPosition,
  type EventContext,
  type SessionEvent,
  type SessionEventHandler,
  type SessionEventName,
  SessionEvents,
} from "./events.ts";
export type { ForkOptions, TransitionResult } from "./options.ts";
export { SessionRuntime } from "./runtime.ts";
