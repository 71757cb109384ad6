import { basename, dirname, join } from "node:path";
import { appData } from "../files/app-data.ts";
import { filesUnder, namesIn, type WalkOptions } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";

// <store>/<account>/<organization>/ has a folder and a metadata file for each task, and more of both under `agent`.
// A task's `.claude` is the folder of a Claude Code that ran for it alone.

export const STORE = "local-agent-mode-sessions";
const TRANSCRIPT = /^(.*[/\\]local-agent-mode-sessions[/\\].+?)[/\\]\.claude[/\\]projects[/\\].+\.jsonl(\.gz|\.zst)?$/s;
/** Newer builds keep only the first eight digits. */
const TASK_NAME = /^(local_|[\da-f]{8}(-|$))/;
/** The second is the app for other providers than Anthropic. */
const APPS = ["Claude", "Claude-3p"];

export function storesIn(places: Places): string[] {
  return [appData(places), ...(process.platform === "win32" ? otherWindowsFolders(places) : [])].flatMap((folder) =>
    APPS.map((app) => join(folder, app, STORE)),
  );
}

/** Windows can give an app from its store private copies of both folders for data. */
function otherWindowsFolders(places: Places): string[] {
  const local = folderFromEnv(places, "LOCALAPPDATA") ?? join(places.home, "AppData", "Local");
  const packages = namesIn(join(local, "Packages")).filter((name) => name.startsWith("Claude_"));
  const caches = packages.map((name) => join(local, "Packages", name, "LocalCache"));
  return [local, ...caches.flatMap((cache) => [join(cache, "Roaming"), join(cache, "Local")])];
}

/** Each task's folder. None is entered, since it holds the user's own files too. */
export function tasksIn(places: Places, onProblem?: WalkOptions["onProblem"]): string[] {
  const tasks: string[] = [];
  function search(folder: string, depth: number): void {
    const names: string[] = [];
    filesUnder(folder, { enters: (name) => names.push(name) < 0, onProblem });
    for (const name of names) {
      if (depth >= 2 && TASK_NAME.test(name)) tasks.push(join(folder, name));
      else if (depth < 2 ? name !== "skills-plugin" : depth === 2 && name === "agent")
        search(join(folder, name), depth + 1);
    }
  }
  for (const store of storesIn(places)) search(store, 0);
  return tasks;
}

/** The folder of a transcript's task, in the app's store or where an archive was unpacked. */
export const taskOf = (path: string): string | undefined => TRANSCRIPT.exec(path)?.[1];

/** The path of a task's metadata, which may be absent. Calls that share `listings` list each folder only once. */
export function metadataOf(task: string, listings = new Map<string, unknown>()): string {
  // An agent that is begun anew gets another folder, with a number, and keeps its metadata.
  const [folder, name] = [dirname(task), basename(task).replace(/_g\d+$/, "")];
  if (name.startsWith("local_")) return join(folder, `${name}.json`);
  const key = `tasks in ${folder}`;
  const names = (listings.get(key) ?? listings.set(key, namesIn(folder)).get(key)) as string[];
  const whole = names.find((one) => one.startsWith(`local_${name}`) && one.endsWith(".json"));
  return join(folder, whole ?? `local_${name}.json`);
}
