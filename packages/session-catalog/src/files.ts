import { realpathSync, type Stats } from "node:fs";
import { resolve } from "node:path";
import { isSettled, statOf, unlessFailing } from "@baton/session-store";

export const realPath = (path: string): string => unlessFailing(() => realpathSync.native(path)) ?? resolve(path);

/** Changes with every write. The change time is in it because a program can set the others back. */
const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";

/** The other files and folders that a session's text came from, such as its subagents', with their stamps. */
export type Dependencies = Record<string, string>;

/** An `onPath` for opening a session, which fills `dependencies`. */
export const recordInto =
  (dependencies: Dependencies) =>
  (path: string): void => {
    const stats = statOf(path);
    dependencies[path] = isSettled(stats) ? stampOf(stats) : "unsettled";
  };

export const areUnchanged = (dependencies: Dependencies): boolean =>
  Object.entries(dependencies).every(([path, stamp]) => stampOf(statOf(path)) === stamp);
