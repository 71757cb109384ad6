import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** An error with a code is one that Baton foresaw and worded: the request cannot be met, but the server is sound. */
export function statusOf(error: Error): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  return "code" in error ? (error.code === "no-match" ? 404 : 422) : 500;
}
