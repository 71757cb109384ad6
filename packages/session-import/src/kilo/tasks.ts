import { join } from "node:path";
import { isTaskIn, TASK_FILE, TASKS, taskFolders } from "../cline/task-files.ts";
import { APP_DATA_VARIABLES } from "../files/app-data.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";

const EXTENSION = "kilocode.kilo-code";
/** The CLI of that time ran the extension, with this folder for its storage. */
const CLI_TASKS = ".kilocode/cli/global/tasks";

/** The tasks of Kilo Code up to version 5, when it was a fork of Roo Code and so of Cline. */
export const kiloTasks = transcriptAdapter({
  ...TASKS,
  name: "kilo",
  label: "Kilo Code",
  variables: APP_DATA_VARIABLES,
  storage: async () =>
    (await import("../cline/storage.ts")).taskStorage(
      "Kilo Code keeps its list of tasks in the editor's own database, so a restored task may be missing from it.",
    ),
  resume: () => ({ obstacle: "This is a task of Kilo Code's older extension, which no command resumes." }),

  folders: (places) => [
    ...taskFolders(places, EXTENSION),
    { path: join(places.home, CLI_TASKS), name: CLI_TASKS.slice(1), depth: 2 },
  ],
  ending: TASK_FILE,

  // The content is Cline's, so only the place tells.
  locates: (path) => isTaskIn(/(\/kilocode\.kilo-code|kilocode\/cli\/global)\/tasks$/, path),
  detect: () => false,
});
