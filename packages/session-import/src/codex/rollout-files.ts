import { dirname, join } from "node:path";
import { stemOf, transcriptsIn } from "../files/file-system.ts";
import { agentFolderOf } from "../files/session-files.ts";

export const ROLLOUT_FOLDERS = ["sessions", "archived_sessions"];
export const ROLLOUT_DEPTH = 4;

/** A file is named `rollout-<time>-<thread>`. Each revert starts another, with `_<rollout>` added. */
const IDS_IN_NAME = /-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_([\w-]+))?$/;

export const threadOf = (path: string): string | undefined => IDS_IN_NAME.exec(stemOf(path))?.[1];

/** Of each thread's files, the one in which it goes on. Rollout ids begin with the time. */
export function latestRollouts(paths: string[]): string[] {
  const latest = new Map<string, { path: string; rollout: string }>();
  for (const path of paths) {
    const [, thread = path, rollout = ""] = IDS_IN_NAME.exec(stemOf(path)) ?? [];
    const known = latest.get(thread);
    if (!known || rollout > known.rollout) latest.set(thread, { path, rollout });
  }
  return Array.from(latest.values(), ({ path }) => path);
}

/** The files of the Codex store that holds `path`, or else those beside it, by name. */
export function rolloutsAround(path: string): string[] {
  const home = agentFolderOf(path);
  const files = home
    ? ROLLOUT_FOLDERS.flatMap((name) => transcriptsIn(join(home, name), { depth: ROLLOUT_DEPTH }))
    : transcriptsIn(dirname(path), { depth: 1 });
  return files.sort();
}
