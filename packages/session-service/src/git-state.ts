import { SessionServiceError } from "./errors.ts";
import { git } from "./git.ts";
import type { Service } from "./service.ts";

export interface GitState {
  /** Absent where no branch is checked out. */
  branch?: string;
  /** Its short hash. Absent in a repository with none. */
  commit?: string;
  /** Those of the commits asked about that are not in what is checked out. */
  lacking: string[];
}

const TIMEOUT_MS = 3000;
const MOST_COMMITS = 20;

/** Where a folder's repository stands. Undefined outside one, and where git is missing or refuses. */
export async function gitState(
  service: Service,
  folder: string,
  commits: readonly string[] = [],
): Promise<GitState | undefined> {
  const ask = async (...args: string[]): Promise<string | undefined> =>
    (await git(service, folder, args, { timeout: TIMEOUT_MS }))?.trim();
  try {
    const [branch, commit] = await Promise.all([ask("branch", "--show-current"), ask("rev-parse", "--short", "HEAD")]);
    if (branch === undefined) return undefined;
    const hashes = commits.filter((hash) => /^[\da-f]{7,64}$/.test(hash)).slice(-MOST_COMMITS);
    const answers = await Promise.all(hashes.map((hash) => ask("merge-base", "--is-ancestor", hash, "HEAD")));
    return { branch: branch || undefined, commit, lacking: hashes.filter((_, at) => answers[at] === undefined) };
  } catch (error) {
    if (error instanceof SessionServiceError) return undefined;
    throw error;
  }
}
