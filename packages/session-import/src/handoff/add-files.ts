import { existsSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { unlessFailing, writeWholeFile } from "@baton/session-store";

/** An escaped backslash, or half a surrogate pair, which is the only kind that JSON.stringify escapes. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;

/** Providers refuse text with half a surrogate pair, and Codex skips the whole line. */
export const jsonLine = (record: object): string =>
  `${JSON.stringify(record).replace(LONE_SURROGATE, (found) => (found.length === 2 ? found : "\ufffd"))}\n`;

/** Adds new files, by path. After a failure or an abort, neither they nor the folders made for them are left. */
export async function addFiles(files: Record<string, string>, signal?: AbortSignal): Promise<void> {
  const paths = Object.keys(files);
  const newFolders = new Set(paths.flatMap(missingFolders));
  try {
    for (const [path, content] of Object.entries(files)) {
      await stopIfAborted(signal);
      await writeWholeFile(path, [content]);
    }
    await stopIfAborted(signal);
  } catch (error) {
    for (const path of paths.filter((one) => existsSync(one))) rmSync(path);
    // This fails for a folder that was never made, or in which the agent has put something of its own since.
    for (const folder of [...newFolders].sort().reverse()) unlessFailing(() => rmdirSync(folder));
    throw error;
  }
}

/** A Ctrl+C during work that never waits is heard only once the event loop has made a whole turn. */
async function stopIfAborted(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  await setImmediate();
  signal?.throwIfAborted();
}

function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}
