import { basename, dirname } from "node:path";
import type { GitCommit } from "@baton/session-catalog";
import { git } from "../git.ts";
import type { Service } from "../service.ts";
import { listCommits } from "./git-commits.ts";

/** These override the user's settings, and run no program that those name. */
const PLAIN_BLAME = ["blame", "--incremental", "-w", "--no-textconv", "--no-ignore-revs-file"];
const STRETCH = /^(?!0+ )([\da-f]{40,64}) \d+ (\d+) (\d+)$/gm;
const TIMEOUT_MS = 10_000;

/** By index, the commit that each line of a file came with. None for a line or a file that git does not have. */
export async function lineOrigins(service: Service, path: string): Promise<(GitCommit | undefined)[]> {
  const folder = dirname(path);
  const started = Date.now();
  const [blamed, isShallow] = await Promise.all([
    git(service, folder, [...PLAIN_BLAME, "--", basename(path)], { timeout: TIMEOUT_MS }),
    git(service, folder, ["rev-parse", "--is-shallow-repository"]),
  ]);
  if (blamed === undefined && Date.now() - started >= TIMEOUT_MS)
    service.notify({
      kind: "warning",
      message: "git blame took too long, so only the sessions' edits were looked at.",
    });
  const stretches = [...(blamed ?? "").matchAll(STRETCH)];
  const hashes = [...new Set(stretches.map(([, hash = ""]) => hash))];
  const listed = (hashes.length > 0 && (await listCommits(service, folder, ["--no-walk"], hashes))) || [];
  // Where a shallow clone's history is cut off, one commit seems to have brought all that is older.
  const known = listed.filter(({ parent }) => parent || isShallow?.trim() !== "true");
  const commits = new Map(known.map((commit) => [commit.hash, commit]));
  const origins: (GitCommit | undefined)[] = [];
  for (const [, hash = "", first, count] of stretches) {
    for (let at = 0; at < Number(count); at++) origins[Number(first) - 1 + at] = commits.get(hash);
  }
  return origins;
}
