import { join } from "node:path";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import { withoutSignature } from "../claude-code/storage.ts";
import { namesIn } from "../files/walk.ts";
import { metadataOf, tasksIn } from "./places.ts";

const DELETE_TASK = "Delete the task in Claude's app to remove it.";

export const coworkStorage: StorageRules = {
  withoutSignature,
  rewrittenFiles: /^[^/]+\/local_[^/]+\.json$/,
  afterRestore: async () => [
    "Claude's app cannot take a Cowork task back, so its files are in Baton's own folder. Each transcript opens by its path.",
  ],
  otherCopies(places) {
    const listings = new Map<string, unknown>();
    return tasksIn(places).flatMap((task): OtherCopy[] => [
      { path: metadataOf(task, listings), remedy: `This file has the task's title and first prompt. ${DELETE_TASK}` },
      ...namesIn(task)
        .filter((name) => /^audit\d*\.jsonl$/.test(name))
        .map((name) => ({
          path: join(task, name),
          remedy: `A change would break this log's signatures. ${DELETE_TASK}`,
        })),
      ...["debug", "plans", "tasks", "todos"].map((name) => ({ path: join(task, ".claude", name) })),
    ]);
  },
};
