import type { Session } from "@baton/session-format";
import { dataPage } from "./data-page.ts";
import { SessionPageError } from "./errors.ts";
import type { PageOptions } from "./page-options.ts";

const MEGABYTE = 1024 * 1024;
const MAX_SESSION_BYTES = 256 * MEGABYTE;

/** The session as one HTML file, in pieces. A session past the size limit is refused by this call itself. */
export function renderPage(session: Session, options: PageOptions = {}): AsyncIterable<Uint8Array | string> {
  const bytes = session.nodes.reduce((sum, node) => sum + node.size, 0);
  if (bytes > MAX_SESSION_BYTES) {
    const size = `The session holds ${Math.ceil(bytes / MEGABYTE)} MB, past the limit of 256 MB for an HTML export`;
    throw new SessionPageError("limit", `${size}; use --last N for its last turns`);
  }
  return options.static ? loadStaticPage(session, options) : dataPage(session, options, bytes);
}

/** The Markdown parser and the highlighter are slow to load, and the default page leaves them to the browser. */
async function* loadStaticPage(session: Session, options: PageOptions): AsyncGenerator<string> {
  const { staticPage } = await import("./static-page.ts");
  yield* staticPage(session, options);
}
