import { join } from "node:path";
import { statOf } from "@baton/session-store";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import { editorFolders } from "../files/editors.ts";
import { namesIn } from "../files/walk.ts";
import { CHATS, chatFolders } from "./layout.ts";

const COPILOT = "GitHub.copilot-chat";
const VIEW_STATE = new Set<unknown>(["inputState", "hasPendingEdits"]);

const copiesIn = (workspace: string): OtherCopy[] => [
  { path: join(workspace, COPILOT, "transcripts") },
  { path: join(workspace, COPILOT, "debug-logs") },
  { path: join(workspace, COPILOT, "chat-session-resources"), isOutput: true },
  {
    path: join(workspace, "chatEditingSessions"),
    remedy: "VS Code's Undo in a chat puts this copy back over your own file. Delete it if you will not need that.",
  },
];

export const vscodeStorage: StorageRules = {
  rewrittenFiles: /\/workspace\.json$/,
  isBookkeeping: ({ k }) => Array.isArray(k) && VIEW_STATE.has(k[0]),
  howToClose: "Close its VS Code window",
  otherCopies: (places) =>
    editorFolders(places).flatMap((editor) => {
      const [{ path }] = chatFolders(editor);
      const workspaces = namesIn(path).map((name) => join(path, name));
      return workspaces.filter((workspace) => statOf(join(workspace, CHATS))).flatMap(copiesIn);
    }),
  afterRestore: async () => [
    "VS Code lists only the chats in its own index, which Baton does not change, so it may not show a restored one.",
  ],
};
