export { openSession as openTranscript } from "@baton/session-import";
export type { BlameChange, BlameQuestion, GitCommit } from "./blame/question.ts";
export type { BlamedCommit, BlamedEdit } from "./blame/report.ts";
export type { BlameText } from "./blame/target.ts";
export { SessionCatalogError, type SessionCatalogErrorCode } from "./errors.ts";
export { asMarkRecord, type MarkRecord, type Marks, markKey } from "./marks.ts";
/** @internal */
export type { ByteNotes } from "./notes/byte-notes.ts";
/** @internal */
export { type Note, type NoteTask, writeNote } from "./notes/note.ts";
export { movedPath, readRelinks } from "./projects/relinks.ts";
export type { CatalogRow, Hit, Listing, ListOptions, Match, Progress, SearchOptions, SessionFilter } from "./row.ts";
/** @internal */
export { isQuestion } from "./search/question.ts";
export { type CatalogOptions, type QueryOptions, SessionCatalog } from "./session-catalog.ts";
export { type InventoryItem, needsText, type Snapshot } from "./snapshot.ts";
export type { SyncOptions } from "./sync/sync.ts";
/** @internal */
export { ThreadPool } from "./sync/thread-pool.ts";
export type { SessionUsage } from "./usage/session-usage.ts";
