import { join } from "node:path";
import { TASK_FILE } from "../cline/file-names.ts";
import { isTaskIn, TASKS, taskFolders } from "../cline/task-files.ts";
import { APP_DATA_VARIABLES } from "../files/app-data.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";

const EXTENSION = "kilocode.kilo-code";
/** The CLI of that time ran the extension, with this folder for its storage. */
const CLI_TASKS = ".kilocode/cli/global/tasks";

/** The tasks of Kilo Code up to version 5, when it was a fork of Roo Code and so of Cline. */
export const kiloTasks = transcriptAdapter({
  ...TASKS,
  name: "kilo",
  variables: APP_DATA_VARIABLES,
  folders: (places) => [
    ...taskFolders(places, EXTENSION),
    { path: join(places.home, CLI_TASKS), name: CLI_TASKS.slice(1), depth: 2 },
  ],
  ending: TASK_FILE,

  // The content is Cline's, so only the place tells.
  locates: (path) => isTaskIn(/(\/kilocode\.kilo-code|kilocode\/cli\/global)\/tasks$/, path),
  detect: () => false,
});
