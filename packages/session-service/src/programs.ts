import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { isFolder, platform, samePath, unlessFailing } from "@baton/session-store";
import type { Service } from "./service.ts";

/** Where a program is on the user's PATH. A relative entry is passed over: it would mean a file of the project. */
export function findProgram({ env }: Pick<Service, "env">, name: string): string | undefined {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const endings = env.PATHEXT?.split(";") ?? [""];
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(canRun);
}

const canRun = (path: string): boolean =>
  unlessFailing(() => {
    accessSync(path, constants.X_OK);
    return !isFolder(path);
  }) ?? false;

/** One line for a shell that runs the commands in `cwd`. It starts with a `cd` unless the shell is known to be there. */
export function commandLine(commands: readonly string[][], cwd: string, from?: string): string {
  const all = from !== undefined && samePath(cwd, from) ? commands : [["cd", cwd], ...commands];
  return all.map((words) => words.map(platform.shellWord).join(" ")).join(" && ");
}

/** The flags with which another run of Baton finds this service's own sessions. */
export function folderFlags({ agentDir, sessionDir }: Service): string[] {
  if (sessionDir) return ["--session-dir", sessionDir];
  return agentDir === join(homedir(), ".xcsh", "agent") ? [] : ["--agent-dir", agentDir];
}
