export type { Todo } from "@baton/session-format";
export { CodingSession } from "./coding-session.ts";
export { SessionAgentError, type SessionAgentErrorCode } from "./errors.ts";
export type { Activity, AgentEvent } from "./events.ts";
export type { ExtensionApi, ExtensionCommand, Extensions, ExtensionTool } from "./extensions/api.ts";
export { loadExtensions } from "./extensions/load.ts";
export { THINKING_LEVELS } from "./models/chat-model.ts";
export { Models } from "./models/models.ts";
export type { QueuedMessage } from "./queues.ts";
