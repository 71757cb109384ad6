import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { SessionFolder } from "../adapter.ts";
import { editorFolders } from "../files/editors.ts";
import type { SideFiles } from "../files/side-files.ts";
import type { TranscriptAgent } from "../files/transcript-agent.ts";
import { namesIn } from "../files/walk.ts";
import type { Places } from "../places.ts";
import { type FolderOptions, HISTORY, leadOf, SCREEN, TASK_FILE } from "./file-names.ts";

export const filesBeside = (path: string, files: SideFiles): FolderOptions => ({
  beside: (name) => (name === basename(path) ? undefined : files.chunks(join(dirname(path), name))),
});

/**
 * An extension's tasks in each editor that is built on VS Code. All have one name, so that a task can be restored on a
 * machine with another editor. It goes to the first, so those editors in which the extension has run come first.
 */
export function taskFolders(places: Places, extension: string): SessionFolder[] {
  const stores = editorFolders(places, { withForks: true }).map(({ path }) => join(path, "globalStorage", extension));
  const used = stores.length > 1 ? stores.filter((store) => existsSync(store)) : [];
  return Array.from(new Set([...used, ...stores]), (store) => ({
    path: join(store, "tasks"),
    name: `${extension}/tasks`,
    depth: 2,
  }));
}

/** Whether a path is that of a task, in a folder of tasks whose own path ends with `store`. */
export const isTaskIn = (store: RegExp, path: string): boolean =>
  TASK_FILE.test(path) && store.test(dirname(dirname(path)).replaceAll("\\", "/"));

/** What Cline shares with the extensions that were forked from it: a folder for each task, and the reader. */
export const TASKS = {
  version: 1,
  reader: async () => (await import("./reader.ts")).readCline,
  // Deeper down lie checkpoints, which are git repositories of the whole project.
  enters: (_, depth) => depth === 2,
  sessionsAmong(paths) {
    const all = new Set(paths);
    return paths.filter((path) => basename(path) !== SCREEN || !all.has(join(dirname(path), HISTORY)));
  },
  sideFiles(path) {
    const folder = dirname(path);
    // A file that was copied elsewhere has no claim to those around it.
    const isOwn = /^(tasks|sessions)$/.test(basename(dirname(folder))) || path === leadOf(path);
    return (isOwn ? namesIn(folder) : []).flatMap((name) => (/\.(jsonl?|md)$/.test(name) ? join(folder, name) : []));
  },
  related: (path, _, files) => filesBeside(path, files),
} satisfies Partial<TranscriptAgent>;
