import type { GhOptions } from "./gh.ts";
import { deleteGist } from "./gist.ts";
import { forgetShare, type Share } from "./share-list.ts";

export interface UnshareOptions extends GhOptions {
  agentDir: string;
}

/** `forgotten`: a custom handler made the share, so only its record is gone, not the page. */
export type UnshareOutcome = "deleted" | "already-gone" | "forgotten";

/** Deletes a share's gist. The share leaves the list only once the gist is known to be gone. */
export async function unshare(share: Share, options: UnshareOptions): Promise<UnshareOutcome> {
  let outcome: UnshareOutcome = "forgotten";
  if (share.gist) outcome = (await deleteGist(share.gist, options)) ? "deleted" : "already-gone";
  await forgetShare(options.agentDir, share);
  return outcome;
}
