export type { Todo } from "@baton/session-format";
export { CodingSession, type CodingSessionOptions } from "./coding-session.ts";
export { SessionAgentError, type SessionAgentErrorCode } from "./errors.ts";
export type { Activity, AgentEvent, PromptResult } from "./events.ts";
export type { ExtensionApi, ExtensionCommand, Extensions, ExtensionTool } from "./extensions/api.ts";
export { loadExtensions } from "./extensions/load.ts";
export { THINKING_LEVELS } from "./models/chat-model.ts";
export { Models, type ModelsOptions } from "./models/models.ts";
export type { QueuedMessage } from "./queues.ts";
