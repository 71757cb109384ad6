import { dirname, join } from "node:path";
import { stemOf } from "../files/file-system.ts";
import { agentFolderOf } from "../files/session-files.ts";
import { filesUnder, transcriptsAmong } from "../files/walk.ts";

export const ROLLOUT_FOLDERS = ["sessions", "archived_sessions"];
export const ROLLOUT_DEPTH = 4;

/** A file is named `rollout-<time>-<thread>`. Each revert starts another, with `_<rollout>` added. */
const IDS_IN_NAME = /-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_([\w-]+))?$/;

export const threadOf = (path: string): string | undefined => IDS_IN_NAME.exec(stemOf(path))?.[1];

/** Of each thread's files, the one in which it goes on, and any copy of that. Rollout ids begin with the time. */
export function latestRollouts(paths: string[]): string[] {
  const latest = new Map<string, string>();
  const named = paths.map((path) => {
    const [, thread = path, rollout = ""] = IDS_IN_NAME.exec(stemOf(path)) ?? [];
    if (rollout >= (latest.get(thread) ?? "")) latest.set(thread, rollout);
    return { path, thread, rollout };
  });
  return named.filter(({ thread, rollout }) => rollout === latest.get(thread)).map(({ path }) => path);
}

/** The files of the Codex store that holds `path`, or else those beside it, by name. */
export function rolloutsAround(path: string): string[] {
  const home = agentFolderOf(path);
  const files = home
    ? ROLLOUT_FOLDERS.flatMap((name) => filesUnder(join(home, name)))
    : filesUnder(dirname(path), { enters: () => false });
  return transcriptsAmong(files).sort();
}
