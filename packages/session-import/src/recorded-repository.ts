import type { SessionHeader } from "@baton/session-format";
import { textOf } from "./loose-json.ts";

/** A header's `repository`. A remote's URL can hold a token. */
export function recordedRepository(remote: unknown, head: unknown): SessionHeader["repository"] {
  const [url, commit] = [textOf(remote)?.replace(/(?<=:\/\/)[^/]*@/, ""), textOf(head)];
  return url || commit ? { ...(url && { url }), ...(commit && { commit }) } : undefined;
}
