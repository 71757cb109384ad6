export { describeOmitted, type Omitted } from "@baton/session-format";
export type {
  AgentAdapter,
  ArchivedSession,
  FoundSession,
  Growth,
  OpenedSession,
  OpenOptions,
  Places,
  RawFile,
  SessionFolder,
  SessionKey,
  StorageRules,
} from "./adapter.ts";
export { AGENTS } from "./agents.ts";
export { SessionImportError, type SessionImportErrorCode } from "./errors.ts";
export { type Handoff, type HandoffOptions, writeHandoff } from "./handoff/hand-off.ts";
export type { SessionWriter } from "./handoff/writer.ts";
export { detectSource, importTranscript, type Source } from "./import-transcript.ts";
export { openSession, type SessionAddress } from "./open-session.ts";
export type { Chunks, ImportOptions, SubagentFile } from "./reader-input.ts";
