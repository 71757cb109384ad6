import type { GitCommit } from "@baton/session-catalog";
import { git } from "../git.ts";
import type { Service } from "../service.ts";

const FORMAT = ["--encoding=UTF-8", "--format=%x00%H%x00%P%x00%at%x00%ct%x00%s%x00%b%x00"];
const RECORD = /\0(\w+)\0(\w*)[^\0]*\0(\d*)\0(\d*)\0([^\0]*)\0([^\0]*)\0/g;

export interface ListedCommit extends GitCommit {
  /** The first. */
  parent?: string;
}

/** What `git rev-list` gives for some revisions, or undefined if it refuses. */
export async function listCommits(
  service: Service,
  folder: string,
  options: string[],
  revisions: string[],
): Promise<ListedCommit[] | undefined> {
  const input = revisions.map((revision) => `${revision}\n`).join("");
  const listed = await git(service, folder, ["rev-list", ...FORMAT, ...options, "--stdin"], { input });
  if (listed === undefined) return undefined;
  return Array.from(listed.matchAll(RECORD), ([, hash = "", parent, authored, committed, subject = "", body = ""]) => ({
    ...{ hash, parent: parent || undefined, subject, body },
    ...{ authored: Number(authored) * 1000, committed: Number(committed) * 1000 },
  }));
}
