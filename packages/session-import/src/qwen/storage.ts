import { dirname, join } from "node:path";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import { fileJson, livePid } from "../files/settings.ts";
import { namesIn } from "../files/walk.ts";
import { isBookkeeping } from "./asides.ts";
import { dashed, runtimeFolders } from "./places.ts";

export const qwenStorage: StorageRules = {
  projectFolder: (cwd) => dashed(process.platform === "win32" ? cwd.toLowerCase() : cwd),
  rewrittenFiles: /\.meta\.json$/,
  isBookkeeping,
  otherCopies: (places) => runtimeFolders(places).flatMap(otherCopiesIn),
  runningIn: (id, path) => livePid(fileJson(join(dirname(path), `${id}.runtime.json`))),
  afterRestore: async (sessions) =>
    sessions.some(({ isMoved }) => isMoved)
      ? ["Qwen Code resumes a session only in the folder that it recorded. Elsewhere, baton handoff carries it on."]
      : [],
};

function otherCopiesIn(folder: string): OtherCopy[] {
  const projects = namesIn(join(folder, "tmp")).map((name) => join(folder, "tmp", name));
  return [
    ...["debug", "plans", "todos"].map((name) => ({ path: join(folder, name) })),
    {
      path: join(folder, "file-history"),
      remedy: "Qwen Code's /rewind puts this copy back over your own file. Delete it if you will not need that.",
    },
    ...projects.flatMap((project): OtherCopy[] => [
      { path: join(project, "logs.json"), history: { ownerFields: ["sessionId"] } },
      { path: join(project, "shell_history"), history: { ownerFields: [] } },
      { path: join(project, "tool-results"), isOutput: true },
      ...namesIn(project).flatMap((name): OtherCopy[] => {
        if (name.endsWith(".output")) return [{ path: join(project, name), isOutput: true }];
        return name.startsWith("checkpoint-") ? [{ path: join(project, name) }] : [];
      }),
    ]),
  ];
}
