export type {
  AgentAdapter,
  FoundSession,
  Growth,
  OpenedSession,
  OpenOptions,
  Places,
  RawFile,
  SessionFolder,
  SessionKey,
} from "./adapter.ts";
export { AGENTS } from "./agents.ts";
export { SessionImportError, type SessionImportErrorCode } from "./errors.ts";
export { detectSource, importTranscript, type Source } from "./import-transcript.ts";
export { openSession, type SessionAddress } from "./open-session.ts";
export type { Chunks, ImportOptions, SubagentFile } from "./reader-input.ts";
