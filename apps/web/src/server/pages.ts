import type { Context } from "hono";
import { tokenFor } from "./guard.ts";

/** The page has no origin wherever it is opened, so a transcript could do nothing even if it ran a script. */
const PAGE_POLICY =
  "sandbox allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox; frame-ancestors 'self'";

/** The address of a page under `/page/`, with a token for that page alone. */
export function pageUrl(token: string, ...parts: string[]): string {
  const { pathname } = new URL(`/page/${parts.map(encodeURIComponent).join("/")}`, "http://localhost");
  return `${pathname}?token=${tokenFor(token, pathname)}`;
}

export const sendPage = (context: Context, page: ReadableStream): Response =>
  context.body(page, 200, { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": PAGE_POLICY });
