import { AGENTS, type SourceProblem } from "@baton/session-import";
import { statOf } from "@baton/session-store";
import type { FoundSessions } from "../found-sessions.ts";
import type { Scope } from "../row.ts";
import { type IndexFile, isTextCurrent } from "../text-index/index-file.ts";
import type { FileRecord, Outline, ReadResult, ReadTask } from "../text-index/records.ts";
import { discoverAll, type FoundFile } from "./discover.ts";
import { pacer } from "./progress.ts";
import { ThreadPool } from "./thread-pool.ts";

export interface SyncOptions extends Scope {
  /** Indexes the sessions' text too. A search, usage, blame and the filters by what a session did all need that. */
  text?: boolean;
  /** Leaves other files unread. */
  only?(locator: string): boolean;
  /** Leaves older files unread once it has so many sessions. */
  newest?: number;
  /** Called up to ten times a second while a sync lasts, and never in a short one. The newest files are read first. */
  onProgress?(done: number, total: number): Promise<void> | void;
  /** Rejects with the signal's reason. What was read until then is kept. */
  signal?: AbortSignal;
}

/** Brings the index up to date for the sessions in scope, and adds each to `found`. */
export async function syncIndex(index: IndexFile, found: FoundSessions, options: SyncOptions): Promise<void> {
  const { text, only, newest, source, signal } = options;
  const { files, problems } = await discoverAll(found.sources, index);
  // Where the index cannot be used, that is better known before the reading than after it.
  if (files.length > 0 && (text || index.canStore)) index.database();
  Object.assign(found, { files, problems });
  const records = index.records();
  const present = new Set(files.map(({ locator }) => locator));
  index.delete(vanished(records, present, problems));
  const currentRecord = ({ locator, stamp }: FoundFile): FileRecord | undefined =>
    stamp && records.get(locator)?.stamp === stamp ? records.get(locator) : undefined;

  const stale: FoundFile[] = [];
  for (const file of files) {
    // Nothing in another agent's store is Baton's own.
    if ((source === "baton" && file.agent !== source) || only?.(file.locator) === false) continue;
    const record = currentRecord(file);
    const lacksSome = record && (record.outline.start || (text && !isTextCurrent(record)));
    if (file.archived?.summary) found.add(file, { summary: file.archived.summary });
    else if (file.archived && (present.has(file.archived.original) || (!record && file.archived.isOutOfReach)))
      continue;
    else if (!record || (lacksSome && found.wants(file, record.outline))) stale.push(file);
    else found.add(file, record.outline);
  }

  let done = files.length - stale.length;
  const pause = pacer(async () => {
    await found.addNames();
    await options.onProgress?.(done, files.length);
  });
  try {
    for await (const [file, outline] of readFiles(index, found, stale, options)) {
      found.add(file, outline);
      done++;
      if (newest && outline.summary && found.hasNewest(newest, file.modified)) break;
      await pause();
    }
    await found.addNames();
    found.isComplete = true;
    // Only now is it known which archived states hold more than the agents do.
    const forms = text ? found.groups().flatMap(({ forms, subagents }) => [...forms, ...subagents]) : [];
    const archived = forms.flatMap(({ file }) =>
      file.archived?.summary && !file.archived.isOutOfReach && !currentRecord(file) ? file : [],
    );
    done -= archived.length;
    for await (const [, outline] of readFiles(index, found, archived, options)) {
      problems.push(...(outline.problems ?? []));
      done++;
      await pause();
    }
  } catch (error) {
    if (signal?.aborted) index.flush();
    throw error;
  }
  index.flush();
}

/** Reads the files into the index, on several threads if they are many, and gives each with its outline. */
async function* readFiles(
  index: IndexFile,
  found: FoundSessions,
  files: FoundFile[],
  { text = false, project, cwd, idPrefix, signal }: SyncOptions,
): AsyncGenerator<[FoundFile, Outline]> {
  if (files.length === 0) return;
  const { agents, all } = found.sources;
  const records = index.records();
  const isNarrow = (project ?? cwd ?? idPrefix) !== undefined;
  const pool = new ThreadPool(new URL("./index-worker.js", import.meta.url), async (task: ReadTask) =>
    (await import("./read-file.ts")).readFile(task, all),
  );
  async function read(file: FoundFile): Promise<[ReadTask, ReadResult]> {
    const record = records.get(file.locator);
    const mayPeek = isNarrow && !record?.text && !file.archived && !file.parentId;
    const adapter = mayPeek ? agents.find(({ name }) => name === file.agent) : undefined;
    // Reading the whole session will meet any fault again, and name it.
    const start = await adapter?.peek?.(file.locator).catch(() => undefined);
    if (start && !found.wants(file, { start })) return [{ file, withText: false }, { outline: { start } }];
    const task = index.taskFor(file, text, record);
    // Indexing is several times the work of summarizing, and the tail of a grown session hardly any.
    const bytes = task.earlier ? 0 : file.size * (task.withText ? 4 : 1);
    const canCross = !file.archived && AGENTS.some(({ name }) => name === file.agent);
    return [task, await pool.run(task, { bytes, canCross })];
  }
  signal?.throwIfAborted();
  for await (const [file, [task, result]] of pool.map(files, read)) {
    // An earlier summary, from which reading can go on, is worth more than a peek.
    if (!result.outline.start || !records.get(file.locator)?.outline.summary) index.add(task, result);
    yield [file, result.outline];
    signal?.throwIfAborted();
  }
}

/** Neither a file in a store that this run does not look at, nor one in a store that cannot be read, has been deleted. */
function vanished(records: Map<string, FileRecord>, present: Set<string>, problems: SourceProblem[]): string[] {
  return [...records.keys()].filter(
    (locator) => !present.has(locator) && !problems.some(({ place }) => locator.startsWith(place)) && !statOf(locator),
  );
}
