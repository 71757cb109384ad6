import { statOf } from "@baton/session-store";
import { execa } from "execa";
import { SessionImportError } from "../errors.ts";
import { readDatabase } from "../files/sqlite.ts";
import type { Places } from "../places.ts";
import { layoutOf } from "./database.ts";
import { mainDatabase } from "./places.ts";

export interface Program {
  name: string;
  major: 1 | 2;
  isInstalled?: boolean;
}

/** Both versions install `opencode`. Version 2 also installs `opencode2`, which stays where version 1 has the other. */
const NAMES = ["opencode", "opencode2"];

export function runIn(
  cwd: string,
  places: Places,
  [name = "", ...args]: string[],
): Promise<{ stdout: string; stderr: string }> {
  const env = { ...places.env, HOME: places.home, PWD: cwd };
  return execa(name, args, { cwd, env, extendEnv: false, stdin: "ignore" });
}

/** The user's `opencode`, unless the session or their database needs a later one that they also have. */
export async function installedProgram(places: Places, needed: Program["major"] = 1): Promise<Program | undefined> {
  let older: Program | undefined;
  for (const name of NAMES) {
    const major = await majorOf(name, places);
    if (!major) continue;
    const program = { name, major, isInstalled: true };
    // Version 1 refuses to start on a database that version 2 made.
    if (major === 2 || (needed === 1 && (await versionsIn(places)).join() !== "2")) return program;
    older ??= program;
  }
  return older;
}

/** Undefined if the program is not installed. */
async function majorOf(name: string, places: Places): Promise<Program["major"] | undefined> {
  try {
    const { stdout } = await runIn(places.home, places, [name, "--version"]);
    // Version 1 gives the number alone, and its builds between releases are 0.0.0.
    return /^opencode v|^[2-9]\./.test(stdout) ? 2 : 1;
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    // On Windows a shell starts the program, and reports a missing one like any other failure.
    if (code === "ENOENT" || process.platform === "win32") return undefined;
    throw new SessionImportError("agent-failed", `opencode does not start: ${message.slice(0, 300)}`, { cause });
  }
}

/** The one that the user has run, as far as their database tells. */
export const likelyProgram = async (places: Places): Promise<Program> => ({
  name: "opencode",
  major: (await versionsIn(places)).at(-1) ?? 1,
});

async function versionsIn(places: Places): Promise<Program["major"][]> {
  const path = mainDatabase(places);
  if (!statOf(path)) return [];
  const { version1, version2 } = readDatabase(path, layoutOf);
  return [...(version1 ? [1 as const] : []), ...(version2 ? [2 as const] : [])];
}

/** With the last word, version 1 loads no plugins, and version 2 leaves no service running. */
export const commandOf = ({ name, major }: Program, ...args: string[]): string[] => [
  name,
  ...args,
  major === 1 ? "--pure" : "--standalone",
];

export const importCommand = (program: Program, path: string): string[] =>
  commandOf(program, ...(program.major === 1 ? [] : ["session"]), "import", path);

export const resumeCommand = ({ name }: Program, id: string): string[] => [name, "--session", id];
