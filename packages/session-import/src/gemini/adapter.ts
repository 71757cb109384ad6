import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import type { Places } from "../adapter.ts";
import { isPlainName, stemOf, transcriptsIn } from "../files/file-system.ts";
import { folderFromEnv } from "../files/session-files.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { objectOf } from "../loose-json.ts";

const OWNER_FILE = ".project_root";

const geminiHome = (places: Places): string => join(folderFromEnv(places, "GEMINI_CLI_HOME") ?? places.home, ".gemini");

const textIn = (path: string): string | undefined =>
  statOf(path)?.isFile() ? unlessFailing(() => readFileSync(path, "utf8").trim()) : undefined;

/** A session lies in `tmp/<project>/chats`, and its subagents one folder further down. */
const projectOf = (path: string): string | undefined =>
  [dirname(path), dirname(dirname(path))].filter((folder) => basename(folder) === "chats").map(dirname)[0];

/** The file's name ends with the first 8 characters of the session's id. Its subagents' folder has all of it. */
function subagentFiles(path: string): string[] {
  const shortId = /-([\da-f]{8})\.jsonl?$/.exec(path)?.[1];
  const files = shortId ? transcriptsIn(dirname(path), { depth: 2 }) : [];
  return files.filter((file) => basename(dirname(file)).startsWith(shortId as string));
}

export const gemini = transcriptAdapter({
  name: "gemini",
  version: 1,
  reader: async () => (await import("./reader.ts")).readGemini,
  writer: async () => (await import("./writer.ts")).geminiWriter(geminiHome),

  folders: (places) => [{ path: join(geminiHome(places), "tmp"), name: "tmp", depth: 3 }],
  ending: /^session-.*\.jsonl?(\.gz|\.zst)?$/,
  sessionsAmong(paths) {
    // Resuming a session of the older, one-document kind carries it over to a file of lines.
    const all = new Set(paths);
    return paths.filter((path) => basename(dirname(path)) === "chats" && !all.has(`${path}l`));
  },
  sideFiles: (path) => [join(dirname(dirname(path)), OWNER_FILE), ...subagentFiles(path)],

  detect(fields) {
    if (fields.has("$set") || (fields.get("type") === "gemini" && fields.has("id"))) return true;
    return fields.has("projectHash") && !fields.has("type");
  },

  related: (path, options, sideFiles) => ({
    projectFolders() {
      const project = projectOf(path);
      if (!project) return { known: [] };
      const register = unlessFailing(() => JSON.parse(textIn(join(project, "..", "..", "projects.json")) ?? ""));
      const names = Object.entries(objectOf(objectOf(register).projects));
      const own = textIn(join(project, OWNER_FILE)) || names.find(([, name]) => name === basename(project))?.[0];
      return { own, known: names.map(([folder]) => folder) };
    },
    subagents(sessionId) {
      const walk = { depth: 1, onFolder: options.onPath };
      const files = isPlainName(sessionId) ? transcriptsIn(join(dirname(path), sessionId), walk).sort() : [];
      return sideFiles.subagents(files.map((file) => [stemOf(file), file]));
    },
  }),
});
