export { SessionCatalogError, type SessionCatalogErrorCode } from "./errors.ts";
export { openTranscript, type TranscriptFile } from "./open-transcript.ts";
export type { Progress } from "./progress.ts";
export type { CatalogRow, CatalogSource, ListOptions, SearchHit } from "./row.ts";
export { type CatalogOptions, SessionCatalog } from "./session-catalog.ts";
