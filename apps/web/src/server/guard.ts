import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const NO_TOKEN =
  "This address needs its token. Open the whole link that `baton serve` printed; it changes at each start.";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** A token that is good for one path only. */
export const tokenFor = (token: string, path: string): string =>
  createHmac("sha256", token).update(path).digest("base64url");

/**
 * Lets through only the app itself. The Host check stops a site whose name was made to point at this machine, the
 * Origin check any other page in the browser, and the token any other user of the machine.
 */
export function guard(token: string): MiddlewareHandler {
  return async (context, next) => {
    const { req } = context;
    const host = req.header("host") ?? "";
    const origin = req.header("origin");
    context.header("Cache-Control", "no-store");
    context.header("Referrer-Policy", "no-referrer");
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Cross-Origin-Resource-Policy", "same-origin");
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return context.text("Baton answers only its own page on this machine.", 403);
    }
    // No form and no link can set a header, so neither can start an action.
    const given = req.header("authorization")?.replace(/^Bearer /, "") ?? (req.method === "GET" && req.query("token"));
    const { pathname } = new URL(req.url);
    const wanted = pathname.startsWith("/page/") ? tokenFor(token, pathname) : token;
    if (!given || !timingSafeEqual(digest(given), digest(wanted))) return context.text(NO_TOKEN, 401);
    return next();
  };
}
