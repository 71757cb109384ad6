import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { join } from "node:path";
import type { Places } from "@baton/session-import";
import { statOf } from "@baton/session-store";

/** By a repository's main folder: which commits it had, and a stamp of the question and of what it had fetched. */
export type KnownCommits = Record<string, { stamp: string; found: string[] }>;

const TIMEOUT_MS = 10_000;

/** Asks git only about the repositories for which `known` is out of date. `commits` are as `Evidence` has them. */
export async function lookUpCommits(
  gitDirs: Map<string, string>,
  commits: string[],
  known: KnownCommits,
  env: Places["env"],
): Promise<KnownCommits> {
  const question = hash("sha1", commits.toSorted().join(), "base64");
  const answers: KnownCommits = {};
  for (const [root, gitDir] of gitDirs) {
    const stamp = [
      question,
      ...["objects/pack", "FETCH_HEAD"].map((name) => statOf(join(gitDir, name))?.mtimeMs),
    ].join();
    const before = known[root];
    answers[root] = before?.stamp === stamp ? before : { stamp, found: await commitsIn(gitDir, commits, env) };
  }
  return answers;
}

/** None if git is missing or refuses. The other evidence still counts. */
function commitsIn(gitDir: string, commits: string[], env: Places["env"]): Promise<string[]> {
  const args = ["--git-dir", gitDir, "rev-list", "--no-walk", "--ignore-missing", "--format=%H %s", "--stdin"];
  return new Promise((resolve) => {
    const options = { env: { ...env }, timeout: TIMEOUT_MS, maxBuffer: 1 << 26 };
    const git = execFile("git", args, options, (_, output) => {
      const lines = new Map(output.split("\n").map((line) => [line.slice(0, 7), line]));
      resolve(
        commits.filter((commit) => {
          const [, start = "", subject = ""] = /^(\w+) ?(.*)/.exec(commit) ?? [];
          const line = lines.get(start.slice(0, 7));
          return line?.startsWith(start) && line.startsWith(subject, line.indexOf(" ") + 1);
        }),
      );
    });
    git.stdin?.on("error", () => {}).end(commits.map((commit) => `${commit.split(" ", 1)[0]}^{commit}\n`).join(""));
  });
}
