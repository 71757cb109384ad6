import { basename, dirname, join } from "node:path";
import { APP_DATA_VARIABLES } from "../files/app-data.ts";
import { ARRAY_HEAD } from "../files/detect.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { namesIn } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";
import { leadOf, MESSAGES, TASK_FILE } from "./file-names.ts";
import { filesBeside, isTaskIn, TASKS, taskFolders } from "./task-files.ts";

const EXTENSION = "saoudrizwan.claude-dev";
/** The first prompt of a task, as it was sent or as it was shown. */
const TASK_START = /"(?:text|content)":\s*"<task>|"say":\s*"(?:task|text)"/;

const dataFolder = (places: Places): string =>
  folderFromEnv(places, "CLINE_DATA_DIR") ??
  join(folderFromEnv(places, "CLINE_DIR") ?? join(places.home, ".cline"), "data");

export const cline = transcriptAdapter({
  ...TASKS,
  name: "cline",
  label: "Cline",
  variables: ["CLINE_DIR", "CLINE_DATA_DIR", "CLINE_SESSION_DATA_DIR", ...APP_DATA_VARIABLES],
  storage: async () => (await import("./storage.ts")).clineStorage(dataFolder, EXTENSION),
  resume: ({ id, locator }) =>
    locator === leadOf(locator)
      ? { command: ["cline", "--id", id] }
      : { obstacle: "Cline's command resumes only its own sessions. Open a task from Cline's history in the editor." },

  folders: (places) => [
    {
      path: folderFromEnv(places, "CLINE_SESSION_DATA_DIR") ?? join(dataFolder(places), "sessions"),
      name: "data/sessions",
      depth: 2,
    },
    { path: join(dataFolder(places), "tasks"), name: "data/tasks", depth: 2 },
    ...taskFolders(places, EXTENSION),
  ],
  ending: new RegExp(`${TASK_FILE.source}|\\.messages\\.json$`),
  sessionsAmong(paths) {
    const all = new Set(paths);
    return TASKS.sessionsAmong(paths).filter((path) => path === leadOf(path) || !all.has(leadOf(path)));
  },

  // A task with no message yet says nothing of whose it is.
  locates: (path) => isTaskIn(/\/(saoudrizwan\.claude-dev|data)\/tasks$/, path),
  detect: (fields) =>
    TASK_START.test(fields.get(ARRAY_HEAD) ?? "") ||
    (/^(lead|subagent|teammate)$/.test(fields.get("agent") ?? "") &&
      (fields.has("updated_at") || fields.has("messages"))),

  related: (path, { onPath }, files) => ({
    ...filesBeside(path, files),
    subagents() {
      if (path !== leadOf(path)) return [];
      onPath?.(dirname(path));
      const names = namesIn(dirname(path)).filter((name) => name.endsWith(MESSAGES) && name !== basename(path));
      return files.subagents(names.sort().map((name) => [basename(name, MESSAGES), join(dirname(path), name)]));
    },
  }),
});
