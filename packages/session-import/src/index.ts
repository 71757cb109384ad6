export { describeOmitted, type Omitted } from "@baton/session-format";
export type {
  AgentAdapter,
  OtherCopy,
  RawFile,
  RestoredTranscript,
  RestorePlace,
  SessionFolder,
  SessionImporter,
  StorageRules,
} from "./adapter.ts";
export { AGENTS } from "./agents.ts";
export { SessionImportError, type SessionImportErrorCode } from "./errors.ts";
/** @internal */
export { contentOf, packed } from "./files/compression.ts";
/** @internal */
export { type CellChange, changeCells, readCells } from "./files/database-cells.ts";
/** @internal */
export { loadSqlite } from "./files/load-sqlite.ts";
export { filesUnder, problemUnlessAbsent } from "./files/walk.ts";
export { type Handoff, type HandoffOptions, writeHandoff } from "./handoff/hand-off.ts";
export type { SessionWriter } from "./handoff/writer.ts";
export { detectSource, importTranscript, type Source } from "./import-transcript.ts";
export { openSession } from "./open-session.ts";
export type { Places } from "./places.ts";
export { describeProblem, problemAt, type SourceProblem } from "./problem.ts";
export type { ImportOptions } from "./reader-input.ts";
export type { SessionToResume, WayToResume } from "./resume.ts";
export type { Addition, Connection, Feature, SetupKit, SetupRules } from "./setup.ts";
export type {
  ArchivedSession,
  Discovery,
  FoundSession,
  OpenedSession,
  OpenOptions,
  SessionSource,
  SessionSummary,
} from "./source.ts";
