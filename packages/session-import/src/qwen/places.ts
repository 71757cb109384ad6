import { join } from "node:path";
import type { SessionFolder } from "../adapter.ts";
import { type FolderSetting, folderFromSettings } from "../files/settings.ts";
import { folderFromEnv, type Places } from "../places.ts";
import type { SourceProblem } from "../problem.ts";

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
  const moved =
    folderFromEnv(places, "QWEN_RUNTIME_DIR") ?? folderFromSettings(places, runtimeSetting(home), onProblem);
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

const runtimeSetting = (userFolder: string): FolderSetting => ({
  agent: "Qwen Code",
  inProject: ".qwen",
  userFolder,
  valueIn: (text) => JSON.parse(RUNTIME_SETTING.exec(text)?.[1] ?? "null"),
});
