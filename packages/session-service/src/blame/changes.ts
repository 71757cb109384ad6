import type { BlameChange } from "@baton/session-catalog";
import { git, MOST_BYTES } from "../git.ts";
import type { Service } from "../service.ts";
import { diffOf, diffTexts } from "./diff-texts.ts";
import { type ListedCommit, listCommits } from "./git-commits.ts";
import { refuse } from "./refuse.ts";

/** Each is looked up in all edits, as if it were asked about alone. */
const MOST_COMMITS = 250;
const RANGE = /^(.*?)\.{2,3}(.*)$/s;
const OF_COMMIT = ["diff-tree", "-r", "--root", "--no-commit-id"];
/** Without the files that are still in conflict, or only announced by `git add -N`. */
const OF_INDEX = ["diff-index", "--cached", "--diff-filter=u", "--ita-invisible-in-index"];

/** What a commit changed, or each commit of a range, oldest first. */
export async function commitChanges(service: Service, revision: string): Promise<BlameChange[]> {
  const changes: BlameChange[] = [];
  let size = 0;
  for (const commit of await commitsIn(service, revision)) {
    // A merge is compared with its first parent.
    const trees = commit.parent ? [commit.parent, commit.hash] : [commit.hash];
    const diff = await diffOf(service, OF_COMMIT, trees, MOST_BYTES / 2 - size);
    size += Buffer.byteLength(diff);
    if (size > MOST_BYTES)
      refuse(`The diffs of ${revision} are past the limit of 32 MB for blame. Name fewer commits.`);
    changes.push({ ...diffTexts(diff), commit });
  }
  return changes;
}

/** What the next commit would change. None if nothing is staged. */
export async function stagedChanges(service: Service): Promise<BlameChange[]> {
  await requireRepository(service);
  // Before the first commit, the index is compared with the empty tree.
  const base =
    (await verify(service, "HEAD")) ??
    (await git(service, service.cwd, ["hash-object", "-t", "tree", "--stdin"]))?.trim();
  const diff = await diffOf(service, OF_INDEX, [base ?? "HEAD"]);
  return diff ? [diffTexts(diff)] : [];
}

async function commitsIn(service: Service, revision: string): Promise<ListedCommit[]> {
  const list = async (options: string[], revisions: string[]): Promise<ListedCommit[]> =>
    (await listCommits(service, service.cwd, options, revisions)) ?? refuse(`git cannot list ${revision}.`);
  const [, from, to] = RANGE.exec(revision) ?? [];
  // `:/message` and `HEAD^{/message}` may have dots in them.
  if (from === undefined || (/^:\/|\^\{\//.test(from) && (await verify(service, revision))))
    return list(["--no-walk"], [await commitNamed(service, revision)]);

  // With three dots too, as in `git diff` and a pull request: what the second has and the first has not.
  const [base, tip] = [from || "HEAD", to || "HEAD"];
  const ends = [`^${await commitNamed(service, base)}`, await commitNamed(service, tip)];
  const commits = await list(["--no-merges", `--max-count=${MOST_COMMITS + 1}`], ends);
  if (commits.length === 0)
    refuse(`${revision} is empty: ${tip} has no commit that ${base} lacks, merges aside. The older end comes first.`);
  if (commits.length > MOST_COMMITS)
    refuse(`${revision} is past the limit of ${MOST_COMMITS} commits for blame. Name a shorter range.`);
  return commits.reverse();
}

async function commitNamed(service: Service, name: string): Promise<string> {
  // In two steps, since `:/message` would take `^{commit}` for a part of the message.
  const object = await verify(service, name);
  const commit = object && (await verify(service, `${object}^{commit}`));
  if (commit) return commit;
  await requireRepository(service);
  return refuse(`No commit '${name}' in this repository.`);
}

/** The hash of the one object that has this name. */
async function verify(service: Service, name: string): Promise<string | undefined> {
  const answer = await git(service, service.cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
  return /^\w+$/.exec(answer?.trim() ?? "")?.[0];
}

async function requireRepository(service: Service): Promise<void> {
  if ((await git(service, service.cwd, ["rev-parse", "--git-dir"])) === undefined)
    refuse(`${service.cwd} is not in a git repository.`);
}
