import { readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import { realPath } from "./files.ts";
import { movedPath, type Relink } from "./relinks.ts";

export interface Location {
  /** The real path, after any relink. */
  folder: string;
  /** The top of the worktree that holds it. Absent outside a repository. */
  checkout?: string;
  /** The repository's main folder, or outside one the folder itself. */
  project: string;
}

/** Says which project a folder belongs to, from git's own files. A folder that is gone belongs to the one around it. */
export class Projects {
  readonly #relinks: Relink[];
  readonly #locations = new Map<string, Location>();

  constructor(relinks: Relink[]) {
    this.#relinks = relinks;
  }

  /** Where the folder that a session recorded is now. */
  locate(recorded: string): Location {
    let location = this.#locations.get(recorded);
    if (!location) {
      // Another system's path, or none, names no folder here.
      const moved = movedPath(recorded, this.#relinks);
      location = isAbsolute(moved) ? locate(moved) : { folder: moved, project: moved };
      this.#locations.set(recorded, location);
    }
    return location;
  }

  /** A path that a session in `cwd` gave a tool: where it is now, and its name within its worktree. */
  locateFile(cwd: string, path: string): { path: string; name: string; project: string } {
    const home = this.locate(cwd);
    const full = resolve(cwd, path);
    const { folder, checkout, project } = this.locate(dirname(full));
    const now = join(folder, basename(full));
    // Of a worktree that has been removed, only the session's folder tells where its top was.
    const top = statOf(home.folder) ? (checkout ?? home.folder) : home.folder;
    return { path: now, name: relative(top, now), project };
  }
}

export function locate(path: string): Location {
  const folder = realPath(path);
  for (let checkout = folder; ; checkout = dirname(checkout)) {
    const project = repositoryAt(checkout);
    if (project) return { folder, checkout, project };
    if (checkout === dirname(checkout)) return { folder, project: folder };
  }
}

/** A worktree's `.git` is a file that names a folder in the main one's. A submodule's has no `commondir`. */
function repositoryAt(checkout: string): string | undefined {
  const stats = statOf(join(checkout, ".git"));
  if (!stats?.isFile()) return stats && checkout;
  const textOf = (path: string): string | undefined => unlessFailing(() => readFileSync(path, "utf8").trim());
  const gitDir = resolve(checkout, textOf(join(checkout, ".git"))?.replace(/^gitdir:\s*/, "") ?? "");
  const common = textOf(join(gitDir, "commondir"));
  if (!common) return checkout;
  const main = realPath(resolve(gitDir, common));
  return basename(main) === ".git" ? dirname(main) : main;
}
