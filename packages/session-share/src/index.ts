export { SessionShareError, type SessionShareErrorCode } from "./errors.ts";
export { findShareHandler } from "./find-handler.ts";
export { checkGistSize } from "./gist-viewer.ts";
export { listShares, recordShare, type Share } from "./share-list.ts";
export { type Shared, type ShareOutcome, sharePage } from "./share-page.ts";
export { withTemporaryPage } from "./temporary-page.ts";
export { type UnshareOutcome, unshare } from "./unshare.ts";
