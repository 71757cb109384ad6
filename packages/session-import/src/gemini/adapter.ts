import { basename, dirname, join } from "node:path";
import { statOf } from "@baton/session-store";
import { isPlainName, stemOf } from "../files/file-system.ts";
import { fileJson, fileText } from "../files/settings.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { objectOf } from "../loose-json.ts";
import { folderFromEnv, type Places } from "../places.ts";
import { OWNER_FILE, retentionDays } from "./home.ts";
import { resume } from "./resume.ts";

const geminiHome = (places: Places): string => join(folderFromEnv(places, "GEMINI_CLI_HOME") ?? places.home, ".gemini");

/** A session lies in `tmp/<project>/chats`, and its subagents one folder further down. */
const projectOf = (path: string): string | undefined =>
  [dirname(path), dirname(dirname(path))].filter((folder) => basename(folder) === "chats").map(dirname)[0];

/** The file's name ends with the first 8 characters of the session's id. Its subagents' folder has all of it. */
const shortIdOf = (path: string): string | undefined => /-([\da-f]{8})\.jsonl?(\.gz|\.zst)?$/.exec(path)?.[1];
const isInChats = (path: string): boolean => basename(dirname(path)) === "chats";
/** The same for a session's file and for its subagents'. */
const familyOf = (path: string): string =>
  isInChats(path) ? dirname(path) + shortIdOf(path) : path.replace(/(.*chats)[/\\](.{8}).*/, "$1$2");

export const gemini = transcriptAdapter({
  name: "gemini",
  label: "Gemini CLI",
  variables: ["GEMINI_CLI_HOME"],
  version: 2,
  reader: async () => (await import("./reader.ts")).readGemini,
  resume,
  writer: async () => (await import("./writer.ts")).geminiWriter(geminiHome),
  storage: async () => (await import("./storage.ts")).geminiStorage(geminiHome),
  setup: async () => (await import("./setup.ts")).geminiSetup(geminiHome),

  folders: (places) => [
    { path: join(geminiHome(places), "tmp"), name: "tmp", depth: 3 },
    // Inside macOS's sandbox it may write only here.
    { path: join(geminiHome(places), "..", ".cache", ".gemini", "tmp"), name: "sandbox/tmp", depth: 3 },
  ],
  retentionDays: (places) => retentionDays(geminiHome(places)),
  ending: /[/\\]chats[/\\](?:session-[^/\\]*|[^/\\]+[/\\].+)\.jsonl?(\.gz|\.zst)?$/,
  enters: (name, depth) => depth !== 3 || name === "chats",
  sessionsAmong(paths) {
    // Resuming a session of the older, one-document kind carries it over to a file of lines.
    const all = new Set(paths);
    const parents = new Set(paths.filter(isInChats).map(familyOf));
    return paths.filter((path) => !all.has(`${path}l`) && (isInChats(path) || !parents.has(familyOf(path))));
  },
  sideFiles(path, finder) {
    const owner = join(projectOf(path) ?? dirname(path), OWNER_FILE);
    const chats = dirname(path);
    const nested = (): string[] => finder.filesUnder(chats).filter((file) => dirname(file) !== chats);
    const subagents = isInChats(path) ? finder.grouped(`subagents in ${chats}`, nested, familyOf) : undefined;
    return [...(statOf(owner) ? [owner] : []), ...(subagents?.get(familyOf(path)) ?? [])];
  },

  detect(fields) {
    if (fields.has("$set") || (fields.get("type") === "gemini" && fields.has("id"))) return true;
    return fields.has("projectHash") && !fields.has("type");
  },

  related: (path, _, sideFiles) => ({
    projectFolders() {
      const project = projectOf(path);
      if (!project) return { known: [] };
      const names = Object.entries(objectOf(fileJson(join(project, "..", "..", "projects.json")).projects));
      const own = fileText(join(project, OWNER_FILE)) || names.find(([, name]) => name === basename(project))?.[0];
      return { own, known: names.map(([folder]) => folder) };
    },
    subagents(sessionId) {
      const files = isPlainName(sessionId) ? sideFiles.transcriptsUnder(join(dirname(path), sessionId)) : [];
      return sideFiles.subagents(files.map((file) => [stemOf(file), file]));
    },
  }),
});
