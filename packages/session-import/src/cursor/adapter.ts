import { basename, dirname, join } from "node:path";
import { APP_DATA_VARIABLES } from "../files/app-data.ts";
import { withDatabases } from "../files/database-adapter.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { chatAt, chatFolders, DATABASE, databasesIn, editorFolder, projectsFolder, TRANSCRIPTS } from "./places.ts";
import { projectOf } from "./project-folder.ts";

const TRANSCRIPT = /[/\\]agent-transcripts[/\\].*\.(txt|jsonl)(\.gz|\.zst)?$/i;
/** Fields of other agents' records that have a role and a message too. */
const NOT_ITS_OWN = ["type", "parentUuid", "parentId", "sessionId"];
const isLines = (path: string): boolean => !path.endsWith(".txt");
const otherForm = (path: string, ending: string): string => path.replace(/\.\w+$/, ending);

const transcripts = transcriptAdapter({
  name: "cursor",
  label: "Cursor",
  variables: ["CURSOR_DATA_DIR", "CURSOR_CONFIG_DIR", ...APP_DATA_VARIABLES],
  version: 1,
  omitsUsage: true,
  // A transcript has no results, and a workspace keeps a chat as it was before it moved to the main database.
  isPartial: (locator) => /[/\\](agent-transcripts|workspaceStorage)[/\\]/.test(locator),
  reader: async () => (await import("./reader.ts")).readCursor,
  storage: async () => (await import("./storage.ts")).cursorStorage,
  resume({ id, locator, isMoved }) {
    if (!locator.includes("store.db#"))
      return { obstacle: "Cursor has no command that opens this chat. Look for it in the editor's history." };
    if (isMoved) return { obstacle: "cursor-agent finds a chat only from the folder where it began." };
    return { command: ["cursor-agent", "--resume", id] };
  },

  folders: (places) => [{ path: projectsFolder(places), name: "projects", depth: 4 }],
  // Beside the transcripts lies what makes Cursor trust a folder and its MCP servers.
  placeOf(name, places) {
    const inside = /^projects\/([^/]+\/agent-transcripts\/.+)/.exec(name)?.[1];
    return inside ? { folder: projectsFolder(places), name: inside, byProject: true } : undefined;
  },
  ending: /\.(?:jsonl|txt)(\.gz|\.zst)?$/,
  // A chat's subagents are sessions of their own only once its transcript is gone.
  enters: (name, depth, files) => (depth === 3 ? name === TRANSCRIPTS : depth < 5 || (depth === 5 && files.size === 0)),
  sessionsAmong(paths) {
    const all = new Set(paths);
    return paths.filter((path) => path.includes(TRANSCRIPTS) && (isLines(path) || !all.has(otherForm(path, ".jsonl"))));
  },
  sideFiles(path, { filesUnder, grouped }) {
    const folder = dirname(path);
    if (basename(folder) === chatAt(path)) return filesUnder(folder);
    if (basename(folder) !== TRANSCRIPTS) return [];
    const byChat = grouped(folder, () => filesUnder(folder).filter((file) => dirname(file) === folder), chatAt);
    return byChat.get(chatAt(path)) ?? [];
  },

  locates: (path) => TRANSCRIPT.test(path),
  detect: (fields) =>
    fields.has("cursorChat") ||
    fields.get("type") === "turn_ended" ||
    (/^(user|assistant)$/.test(fields.get("role") ?? "") &&
      fields.has("message") &&
      !NOT_ITS_OWN.some((name) => fields.has(name))),
  related: (path, _, sideFiles) => ({
    projectFolders: () => projectOf(path),
    subagents() {
      const files = basename(dirname(path)) === chatAt(path) ? [join(dirname(path), "subagents")] : [];
      const found = files.flatMap((folder) => sideFiles.transcriptsUnder(folder));
      return sideFiles.subagents(found.map((file) => [chatAt(file), file]));
    },
  }),
});

export const cursor = withDatabases(transcripts, {
  stores: (places) => [editorFolder(places), ...chatFolders(places)],
  databases: databasesIn,
  path: DATABASE,
  tables: async () => (await import("./tables.ts")).cursorTables,
});
