import { lstat } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { handlerLoadError, isMissing } from "./errors.ts";

const HANDLER_NAMES = ["share.ts", "share.js", "share.mjs"];

/**
 * The path of the user's share handler: in `agentDir`, else in a folder that `env` moves xcsh's to.
 * A broken link counts: its owner does not want a gist.
 */
export async function findShareHandler(agentDir: string, env: NodeJS.ProcessEnv = {}): Promise<string | undefined> {
  for (const folder of [agentDir, ...movedFolders(env)]) {
    for (const name of HANDLER_NAMES) {
      const file = resolve(folder, name);
      try {
        await lstat(file);
        return file;
      } catch (cause) {
        if (!isMissing(cause)) throw handlerLoadError(file, cause);
      }
    }
  }
  return undefined;
}

function movedFolders({ HOME, PI_CODING_AGENT_DIR, PI_CONFIG_DIR }: NodeJS.ProcessEnv): string[] {
  const home = HOME || homedir();
  const expanded = (path: string): string => (/^~(?:$|[/\\])/.test(path) ? join(home, path.slice(1)) : path);
  const folders = PI_CODING_AGENT_DIR ? [expanded(PI_CODING_AGENT_DIR)] : [];
  // xcsh takes this one as a name under the home folder, even where the user meant a whole path.
  if (PI_CONFIG_DIR) folders.push(join(home, PI_CONFIG_DIR, "agent"), resolve(home, expanded(PI_CONFIG_DIR), "agent"));
  return folders;
}
