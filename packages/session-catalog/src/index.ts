export type { BlamedEdit, BlamedSession, BlameQuestion } from "./blame/blame.ts";
export type { BlameText } from "./blame/target.ts";
export { SessionCatalogError, type SessionCatalogErrorCode } from "./errors.ts";
export { openTranscript, type TranscriptFile } from "./open-transcript.ts";
export type { Progress } from "./progress.ts";
export { movedPath } from "./relinks.ts";
export type {
  CatalogRow,
  CatalogSource,
  HistoryOptions,
  HistoryRow,
  Hit,
  InventoryItem,
  Listing,
  ListOptions,
  RankedRow,
  SearchHit,
  SearchOptions,
  SessionFilter,
} from "./row.ts";
export { type CatalogOptions, SessionCatalog } from "./session-catalog.ts";
export type { SessionUsage } from "./usage/session-usage.ts";
/** @internal */
export { threadModule } from "./work/threads.ts";
