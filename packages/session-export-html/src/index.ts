export { SessionPageError, type SessionPageErrorCode } from "./errors.ts";
export { readPage } from "./read-page.ts";
export { type PageOptions, renderPage } from "./render-page.ts";
