import { basename, dirname, join } from "node:path";
import type { RestorePlace, SessionFolder } from "../adapter.ts";
import { type EditorFolder, editorFolders } from "../files/editors.ts";
import type { Places } from "../places.ts";

export const CHATS = "chatSessions";

const IN_WORKSPACE = /^[\w-]+\/(workspace\.json|chatSessions\/[^/\\]+\.jsonl?(\.gz|\.zst)?)$/;
const IN_EMPTY_WINDOW = /^[^/\\]+\.jsonl?(\.gz|\.zst)?$/;

/** The chats of workspaces, then those of windows with no folder open. */
export const chatFolders = ({ name, path }: EditorFolder): [SessionFolder, SessionFolder] => [
  { path: join(path, "workspaceStorage"), name: `${name}/workspaceStorage`, depth: 3 },
  { path: join(path, "globalStorage", "emptyWindowChatSessions"), name: `${name}/emptyWindowChatSessions`, depth: 1 },
];

/** The file that says which workspace a chat belongs to. */
export const workspaceFileOf = (chat: string): string | undefined =>
  basename(dirname(chat)) === CHATS ? join(dirname(dirname(chat)), "workspace.json") : undefined;

/** Beside the chats lie the editor's state and scripts that its extensions run, so no other name has a place. */
export function placeOf(name: string, places: Places): RestorePlace | undefined {
  const folders = editorFolders(places, { withAbsent: true }).flatMap(chatFolders);
  const folder = folders.find((one) => name.startsWith(`${one.name}/`));
  if (!folder) return undefined;
  const inside = name.slice(folder.name.length + 1);
  const isAllowed = (folder.depth === 1 ? IN_EMPTY_WINDOW : IN_WORKSPACE).test(inside);
  return isAllowed ? { folder: folder.path, name: inside } : undefined;
}
