import { realpathSync, type Stats } from "node:fs";
import { resolve } from "node:path";
import { unlessFailing } from "@baton/session-store";

export const realPath = (path: string): string => unlessFailing(() => realpathSync.native(path)) ?? resolve(path);

/** Changes with every write. The change time is in it because a program can set the others back. */
export const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
