import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { problemAt, type SourceProblem } from "@baton/session-import";
import { listShares, recordShare, type Share } from "@baton/session-share";
import { previewPath } from "../locations.ts";
import { noteProblem } from "../problems.ts";
import type { Service } from "../service.ts";

/** Sessions that wait there for an agent's own program to import them. */
export const WAITING = ["handoffs", "restored"];
/** Whether it is what a killed write left. */
export const isStaged = (path: string): boolean => /^\.baton-.*\.tmp$/.test(basename(path));

/** Deletes what other commands left of a session beside its own `files`. Gives its shares, and what had to stay. */
export async function removeLeftovers(
  service: Service,
  id: string,
  files: readonly string[],
): Promise<{ shares: Share[]; problems: SourceProblem[] }> {
  const problems: SourceProblem[] = [];
  function attempt(path: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      noteProblem(problems, path, error);
    }
  }
  function removeIn(folder: string, recursive: boolean, isIts: (path: string) => boolean): void {
    attempt(folder, () => {
      for (const entry of readdirSync(folder, { recursive, withFileTypes: true })) {
        const path = join(entry.parentPath, entry.name);
        if (entry.isFile()) attempt(path, () => isIts(path) && rmSync(path));
      }
    });
  }
  // A hand-off names its source in its brief. Another session's text, which may quote the id too, has its quotes escaped.
  const namesIt = (path: string): boolean => {
    const bytes = readFileSync(path);
    return bytes.includes(`"${id}"`) || bytes.includes(` session=\\"${id}\\">`);
  };

  // A page is compressed and may be encrypted, so nothing tells whose it is.
  const isPreview = (path: string): boolean => path === previewPath(service) || isStaged(path);
  removeIn(service.ownDir, false, isPreview);
  for (const name of WAITING) removeIn(join(service.ownDir, name), true, namesIt);
  for (const file of files) {
    const artifacts = file.replace(/\.jsonl$/, "");
    if (!existsSync(file)) attempt(artifacts, () => rmSync(artifacts, { recursive: true, force: true }));
    // A repair or a migration leaves the earlier file, and a killed one half of the new.
    const isBackup = (path: string): boolean => path.startsWith(`${file}.`) && path.endsWith(".bak");
    removeIn(dirname(file), false, (path) => isBackup(path) || (isStaged(path) && namesIt(path)));
  }

  const list = await listShares(service.agentDir);
  const shares = list.shares.filter(({ sessionId }) => sessionId === id);
  for (const path of list.unreadable) attempt(path, () => namesIt(path) && rmSync(path));
  // The record stays, since only with it can the share be taken back.
  for (const { title: _, ...share } of shares)
    await recordShare(service.agentDir, share).catch((error) => problems.push(problemAt("the share list", error)));
  return { shares, problems };
}
