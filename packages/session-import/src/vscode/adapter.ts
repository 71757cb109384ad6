import { statOf } from "@baton/session-store";
import { APP_DATA_VARIABLES } from "../files/app-data.ts";
import { editorFolders } from "../files/editors.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { CHATS, chatFolders, placeOf, workspaceFileOf } from "./layout.ts";

const CHANGE_FIELDS = ["kind", "k", "v", "i"];

export const vscode = transcriptAdapter({
  name: "vscode",
  label: "VS Code",
  variables: APP_DATA_VARIABLES,
  version: 1,
  omitsUsage: true,
  reader: async () => (await import("./reader.ts")).readVscode,
  storage: async () => (await import("./storage.ts")).vscodeStorage,
  resume: () => ({
    obstacle: "VS Code has no command that opens a chat. Open the folder there, and pick it from the chat history.",
  }),

  folders: (places) => editorFolders(places).flatMap(chatFolders),
  placeOf,
  ending: /[/\\](?:chatSessions|emptyWindowChatSessions)[/\\][^/\\]+\.jsonl?(\.gz|\.zst)?$/,
  // Every extension has a folder beside the chats, some with thousands of files.
  enters: (name, depth) => depth === 2 || (depth === 3 && name === CHATS),
  sessionsAmong(paths) {
    // An older chat goes on in a log, and its document stays behind.
    const all = new Set(paths);
    return paths.filter((path) => !all.has(`${path}l`));
  },
  sideFiles: (path) =>
    [workspaceFileOf(path), path.endsWith(".jsonl") ? path.slice(0, -1) : undefined].flatMap((file) =>
      file && statOf(file)?.isFile() ? file : [],
    ),

  detect(fields) {
    if (fields.has("kind")) return fields.size > 1 && [...fields.keys()].every((key) => CHANGE_FIELDS.includes(key));
    const hasNames = fields.has("responderUsername") || fields.has("requesterUsername");
    return hasNames || (fields.has("requests") && fields.has("initialLocation"));
  },

  related: (path, { onPath, onProblem }) => ({
    async workspace() {
      const { workspaceFolders } = await import("../files/editor-workspace.ts");
      return workspaceFolders(workspaceFileOf(path), { onPath, onProblem });
    },
  }),
});
