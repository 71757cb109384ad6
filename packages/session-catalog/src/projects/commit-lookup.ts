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

async function commitsIn(gitDir: string, asked: string[], env: Places["env"]): Promise<string[]> {
  // Nothing if git is missing or refuses. The other evidence still counts.
  const git = (args: string[], lines: string[]): Promise<Map<string, string>> =>
    new Promise((resolve) => {
      const options = { env: { ...env }, timeout: TIMEOUT_MS, maxBuffer: 1 << 26 };
      const { stdin } = execFile("git", ["--git-dir", gitDir, ...args], options, (_, output) =>
        resolve(new Map(output.split("\n").map((line) => [line.slice(0, 7), line]))),
      );
      stdin?.on("error", () => {}).end(lines.map((line) => `${line}\n`).join(""));
    });
  const hashesOf = (name: string): string[] => (name.split(" ", 1)[0] as string).split("+");
  const objects = await git(["cat-file", "--batch-check"], asked.flatMap(hashesOf));
  const isA = (type: string, hash: string): boolean => {
    const [whole = "", kind] = objects.get(hash.slice(0, 7))?.split(" ") ?? [];
    return whole.startsWith(hash) && kind === type;
  };
  const commits = asked.flatMap(hashesOf).filter((hash) => isA("commit", hash));
  const subjects =
    commits.length > 0 ? await git(["rev-list", "--no-walk", "--format=%H %s", "--stdin"], commits) : undefined;
  return asked.filter((name) => {
    const [hash = "", other] = hashesOf(name);
    if (other) return isA("blob", hash) && isA("blob", other);
    return (
      isA("commit", hash) &&
      subjects
        ?.get(hash.slice(0, 7))
        ?.replace(/^\w+ ?/, "")
        .startsWith(name.slice(hash.length + 1))
    );
  });
}
