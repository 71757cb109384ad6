import type { AgentAdapter } from "@baton/session-import";
import type { FileSearch } from "../search/search-file.ts";
import type { StoredSession } from "../stores.ts";
import type { Reading } from "../summary-cache.ts";

/** The work on one whole file, as data that can cross to another thread. */
export type Task = { kind: "summary"; file: StoredSession } | ({ kind: "search" } & FileSearch);

export interface Results {
  summary: { reading: Reading; cacheable: boolean };
  search: string | undefined;
}

// Each is loaded on demand, so that a listing from the cache loads no parser.
export async function runTask(
  task: Task,
  agents?: AgentAdapter[],
  signal?: AbortSignal,
): Promise<Results[Task["kind"]]> {
  return task.kind === "summary"
    ? (await import("../summarize.ts")).readSummary(task.file, agents)
    : (await import("../search/search-file.ts")).searchFile(task, agents, signal);
}
