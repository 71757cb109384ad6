import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isFolder, statOf, unlessFailing } from "@baton/session-store";
import { realPath } from "../files.ts";
import { remoteName } from "./remote.ts";

/** A folder as git's own files on this machine describe it. */
export interface Location {
  /** The real path. */
  folder: string;
  exists: boolean;
  /** The top of the worktree that holds it, or held it. Absent outside a repository, as is `gitDir`. */
  checkout?: string;
  /** What all the repository's worktrees share. */
  gitDir?: string;
  /** The repository's main folder, or outside one the folder itself. */
  root: string;
}

const textOf = (path: string): string | undefined => unlessFailing(() => readFileSync(path, "utf8").trim());

export function locate(path: string): Location {
  const folder = realPath(path);
  const exists = isFolder(folder);
  for (let checkout = folder; ; checkout = dirname(checkout)) {
    const repository = repositoryAt(checkout);
    if (repository) return { folder, exists, checkout, ...repository };
    if (checkout === dirname(checkout)) return { folder, exists, root: folder };
  }
}

/** A worktree's `.git` is a file that names a folder in the main one's. A submodule's has no `commondir`. */
function repositoryAt(checkout: string): { gitDir: string; root: string } | undefined {
  const dotGit = join(checkout, ".git");
  const stats = statOf(dotGit);
  if (!stats?.isFile()) return stats && { gitDir: dotGit, root: checkout };
  const own = resolve(checkout, textOf(dotGit)?.replace(/^gitdir:\s*/, "") ?? "");
  const common = textOf(join(own, "commondir"));
  if (!common) return { gitDir: own, root: checkout };
  const gitDir = realPath(resolve(own, common));
  return { gitDir, root: basename(gitDir) === ".git" ? dirname(gitDir) : gitDir };
}

/** Read without git, which would be started for each repository at each list. `origin` comes first. */
export function remotesOf({ gitDir, root }: Location): string[] {
  const sections = (gitDir && textOf(join(gitDir, "config"))?.split(/^\s*\[/m)) || [];
  const remotes = sections.filter((section) => /^remote\b/i.test(section));
  const isOrigin = (section: string): number => Number(section.startsWith('remote "origin"'));
  return remotes
    .sort((a, b) => isOrigin(b) - isOrigin(a))
    .flatMap((section) => [...section.matchAll(/(?:^|\])\s*url\s*=\s*"?([^"\r\n;#]+)/gim)])
    .flatMap(([, url = ""]) => remoteName(url.startsWith(".") ? resolve(root, url.trim()) : url.trim()) ?? []);
}
