import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { JsonObject } from "@baton/session-format";
import { pidExists, statOf, unlessFailing } from "@baton/session-store";
import { jsonIn } from "../loose-json.ts";
import { type Places, withHome } from "../places.ts";
import { problemAt, type SourceProblem } from "../problem.ts";

// The small files in which agents keep their settings and state.

/** Trimmed, which drops a byte order mark too. Undefined for what is no file, or cannot be read. */
export const fileText = (path: string): string | undefined =>
  statOf(path)?.isFile() ? unlessFailing(() => readFileSync(path, "utf8").trim()) : undefined;

/** Empty for a file that holds no JSON object. */
export const fileJson = (path: string): JsonObject => jsonIn(fileText(path));

/** The `pid` of a lock or status file, if that process still runs. */
export const livePid = ({ pid }: JsonObject): number | undefined =>
  typeof pid === "number" && pidExists(pid) ? pid : undefined;

/** A setting in `settings.json` that moves an agent's sessions. */
export interface FolderSetting {
  agent: string;
  /** The name of the agent's folder in a project, and the path of the user's. */
  inProject: string;
  userFolder: string;
  valueIn(text: string): unknown;
}

/** A project's setting outranks the user's, and a relative one starts at the project. */
export function folderFromSettings(
  { home, cwd }: Places,
  { agent, inProject, userFolder, valueIn }: FolderSetting,
  onProblem?: (problem: SourceProblem) => void,
): string | undefined {
  for (const folder of cwd ? [join(cwd, inProject), userFolder] : [userFolder]) {
    const path = join(folder, "settings.json");
    try {
      const value = statOf(path)?.isFile() && valueIn(readFileSync(path, "utf8"));
      if (value && typeof value === "string") return resolve(cwd ?? home, withHome(value, home));
    } catch (error) {
      onProblem?.({
        ...problemAt(path, error),
        remedy: `Mend it, since it may say where ${agent} keeps its sessions.`,
      });
    }
  }
  return undefined;
}
