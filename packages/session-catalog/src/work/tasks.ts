import type { AgentAdapter } from "@baton/session-import";
import type { StoredSession } from "../stores.ts";
import type { ReadResult } from "../summarize.ts";
import type { Reading } from "../summary-cache.ts";
import type { IndexResult, IndexTask } from "../text-index/read-for-index.ts";

/** The work on one session, as data that can cross to another thread. */
export type Task = { kind: "summary"; file: StoredSession; prior?: Reading } | ({ kind: "index" } & IndexTask);

export interface Results {
  summary: ReadResult;
  index: IndexResult;
}

// Each is loaded on demand, so that an answer from the cache or the index loads no parser.
export async function runTask(task: Task, agents?: AgentAdapter[]): Promise<Results[Task["kind"]]> {
  return task.kind === "summary"
    ? (await import("../summarize.ts")).readSummary(task.file, agents, task.prior)
    : (await import("../text-index/read-for-index.ts")).readForIndex(task, agents);
}
