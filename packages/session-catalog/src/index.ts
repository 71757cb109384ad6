export { SessionCatalogError, type SessionCatalogErrorCode } from "./errors.ts";
export { openTranscript, type TranscriptFile } from "./open/open-transcript.ts";
export type { Progress } from "./progress.ts";
export type { CatalogRow, CatalogSource, SearchHit } from "./row.ts";
export { type CatalogOptions, type ListOptions, SessionCatalog } from "./session-catalog.ts";
