import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { statOf } from "@baton/session-store";
import type { Places, SessionFolder } from "../adapter.ts";
import { folderFromEnv, withHome } from "../files/session-files.ts";
import { problemAt, type SourceProblem } from "../problem.ts";

/** The settings may have comments, and a parser for those is too slow to load at every start. */
const RUNTIME_SETTING = /^(?!\s*\/\/).*"runtimeOutputDir"\s*:\s*("(?:[^"\\]|\\.)+")/m;
/** In an archive the name must differ from that of Gemini CLI's `tmp`. */
const EARLY_NAME = "qwen-tmp";
const EARLY_FILE = /[/\\]\.?qwen[-/\\]tmp[/\\][^/\\]+[/\\]chats[/\\]session-[^/\\]*\.json(\.gz|\.zst)?$/;

/** The first versions wrote Gemini CLI's documents, so only the place tells whose one is. */
export const isEarlyFile = (path: string): boolean => EARLY_FILE.test(path);

export const dashed = (cwd: string): string => cwd.replace(/[^A-Za-z\d]/g, "-");

/** The folders that can hold what it writes as it runs, the one in use first. */
export function runtimeFolders(places: Places, onProblem?: (problem: SourceProblem) => void): string[] {
  const home = folderFromEnv(places, "QWEN_HOME") ?? join(places.home, ".qwen");
  const moved = folderFromEnv(places, "QWEN_RUNTIME_DIR") ?? runtimeSetting(home, places, onProblem);
  return moved && moved !== home ? [moved, home] : [home];
}

export const folders = (places: Places, onProblem?: (problem: SourceProblem) => void): SessionFolder[] => [
  ...runtimeFolders(places, onProblem).map((folder) => ({
    path: join(folder, "projects"),
    name: "projects",
    depth: 3,
  })),
  { path: join(places.home, ".qwen", "tmp"), name: EARLY_NAME, depth: 3 },
];

/** A project's setting outranks the user's, and a relative one starts at the project. */
function runtimeSetting(
  qwenHome: string,
  { home, cwd }: Places,
  onProblem?: (problem: SourceProblem) => void,
): string | undefined {
  for (const folder of cwd ? [join(cwd, ".qwen"), qwenHome] : [qwenHome]) {
    const path = join(folder, "settings.json");
    try {
      const set = statOf(path)?.isFile() && RUNTIME_SETTING.exec(readFileSync(path, "utf8"))?.[1];
      if (set) return resolve(cwd ?? home, withHome(JSON.parse(set), home));
    } catch (error) {
      onProblem?.({
        ...problemAt(path, error),
        remedy: "Mend it, since it may say where Qwen Code keeps its sessions.",
      });
    }
  }
  return undefined;
}
