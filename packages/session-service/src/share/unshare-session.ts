import { listShares, type Share, type UnshareOutcome, unshare } from "@baton/session-share";
import { SessionServiceError } from "../errors.ts";
import type { Service } from "../service.ts";

/** What was shared: all of it, or what the start of a share's or gist's id, or a whole URL, names. */
export async function findShares(service: Service, ref = ""): Promise<Share[]> {
  const { shares, unreadable } = await listShares(service.agentDir);
  for (const path of unreadable) service.notify({ kind: "warning", message: `Cannot read the share record ${path}` });
  return shares.filter(
    ({ id, gist, url, previewUrl }) =>
      id.startsWith(ref) ||
      gist?.id.startsWith(ref) ||
      [url, previewUrl].some((link) => link && withoutFragment(link) === withoutFragment(ref)),
  );
}

const withoutFragment = (link: string): string => link.replace(/[#&](?:entry-|key=).*/, "");

/** Deletes a share's gist, if it has one, and takes it off the list. */
export async function unshareSession(
  { agentDir, env }: Service,
  share: Share,
  signal?: AbortSignal,
): Promise<UnshareOutcome> {
  try {
    return await unshare(share, { agentDir, env, signal });
  } catch (cause) {
    if (!signal?.aborted) throw cause;
    throw new SessionServiceError("cancelled", "Unshare cancelled. The share is still listed.", { cause });
  }
}
