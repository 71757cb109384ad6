export { encryptPage } from "./encrypted/encrypt-page.ts";
export { SessionPageError, type SessionPageErrorCode } from "./errors.ts";
export type { PageOptions } from "./page-options.ts";
export { readPage } from "./read-page.ts";
export { renderPage } from "./render-page.ts";
