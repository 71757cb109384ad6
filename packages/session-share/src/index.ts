export { SessionShareError, type SessionShareErrorCode } from "./errors.ts";
export { findShareHandler } from "./find-handler.ts";
export { checkGistSize } from "./gist-viewer.ts";
export { listShares, type Share, type ShareList } from "./share-list.ts";
export { type Shared, type ShareOptions, type ShareOutcome, sharePage } from "./share-page.ts";
export { withTemporaryPage } from "./temporary-page.ts";
export { type UnshareOptions, type UnshareOutcome, unshare } from "./unshare.ts";
