import { readFileSync } from "node:fs";
import { isJsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import { objectOf, textOf } from "../loose-json.ts";

/**
 * All that Baton takes from a task's metadata, and all that an archive gets of it. The file also has the user's e-mail
 * address, the system prompt and the settings of MCP servers.
 */
export interface Metadata {
  title?: string;
  userSelectedFolders: string[];
  /** Each selected folder's name in the VM, where the app recorded it. */
  folderMountNames: Record<string, string | undefined>;
}

export const NO_METADATA: Metadata = { userSelectedFolders: [], folderMountNames: {} };

export function readMetadata(path: string): Metadata {
  const text = new TextDecoder().decode(readFileSync(path));
  // The parser's own message would quote the file.
  const stored: unknown = unlessFailing(() => JSON.parse(text));
  if (!isJsonObject(stored)) throw new Error("the task's metadata is cut short or damaged");
  const folders = [stored.userSelectedFolders].flat().flatMap((folder) => textOf(folder) || []);
  const names = objectOf(stored.folderMountNames);
  return {
    title: textOf(stored.title),
    userSelectedFolders: folders,
    folderMountNames: Object.fromEntries(folders.map((folder) => [folder, textOf(names[folder])])),
  };
}
