import { AGENTS, type ArchivedSession, type SourceProblem } from "@baton/session-import";
import { statOf } from "@baton/session-store";
import type { FoundSessions } from "../found-sessions.ts";
import type { KnownCommits } from "../projects/commit-lookup.ts";
import type { Scope } from "../row.ts";
import { type IndexFile, isTextCurrent } from "../text-index/index-file.ts";
import type { FileRecord, Outline, ReadResult, ReadTask } from "../text-index/records.ts";
import { discoverAll, type FoundFile } from "./discover.ts";
import { pacer } from "./progress.ts";
import { ThreadPool } from "./thread-pool.ts";

export interface SyncOptions extends Scope {
  /** Indexes the sessions' text too. A search, usage, blame and the filters by what a session did all need that. */
  text?: boolean;
  /** Leaves the project of a session whose folder is gone to what the index knows. Without it, each such session is read whole once; false has a narrow sync do so too. */
  skipEvidence?: boolean;
  /** Leaves other files unread. */
  only?(locator: string): boolean;
  /** Leaves older files unread once it has so many sessions. */
  newest?: number;
  /** Called up to ten times a second while a sync lasts, and never in a short one. The newest files are read first, and for their text those of the current project. */
  onProgress?(done: number, total: number): Promise<void> | void;
  /** Rejects with the signal's reason. What was read until then is kept. */
  signal?: AbortSignal;
}

/** The memo of which clones have which commits. */
const COMMITS = "the clones";

/** Brings the index up to date for the sessions in scope, and adds each to `found`. */
export async function syncIndex(index: IndexFile, found: FoundSessions, options: SyncOptions): Promise<void> {
  const { text, only, newest, source, signal } = options;
  const { projects } = found;
  const { files, problems } = await discoverAll(found.sources, index);
  // Where the index cannot be used, that is better known before the reading than after it.
  if (files.length > 0 && (text || index.canStore)) index.database();
  found.files = files;
  found.addProblems(problems);
  const records = index.records();
  const present = new Set(files.map(({ locator }) => locator));
  index.delete(vanished(records, present, problems));
  const currentRecord = ({ locator, stamp }: FoundFile): FileRecord | undefined =>
    stamp && records.get(locator)?.stamp === stamp ? records.get(locator) : undefined;

  const unread = new Set<FoundFile>();
  /** The files that the index has less of than this sync needs, should they be in scope. */
  const partial = new Set<FoundFile>();
  for (const file of files) {
    // Nothing in another agent's store is Baton's own.
    if ((source === "baton" && file.agent !== source) || only?.(file.locator) === false) continue;
    const record = currentRecord(file);
    if (file.archived?.summary) found.add(file, archivedOutline(file.archived, record));
    else if (file.archived && (present.has(file.archived.original) || (!record && file.archived.isOutOfReach)))
      continue;
    else if (!record || (weighsEvidence(options) && lacksEvidence(found, record.outline))) unread.add(file);
    else {
      found.add(file, record.outline);
      if (record.outline.start || (text && !isTextCurrent(record))) partial.add(file);
    }
  }

  let [done, total] = [0, 0];
  const pause = pacer(async () => {
    await found.addNames();
    await options.onProgress?.(done, total);
  });
  const read = async (some: FoundFile[], withText = text): Promise<void> => {
    if (total === 0) done = files.length - some.length;
    total = done + some.length;
    for await (const [task, outline] of readFiles(index, found, some, { ...options, text: withText })) {
      const { file } = task;
      if (file.archived?.summary) found.addProblems(outline.problems ?? []);
      found.add(file, file.archived?.summary ? archivedOutline(file.archived, { outline }) : outline);
      if (outline.start || (text && !task.withText && !file.archived?.summary)) partial.add(file);
      else partial.delete(file);
      done++;
      if (newest && outline.summary && found.hasNewest(newest, file.modified)) break;
      await pause();
    }
  };
  const isWanted = (file: FoundFile): boolean => partial.has(file) && found.wants(file, found.outlineOf(file));
  const isAtHand = ({ archived }: FoundFile): boolean => !!archived?.summary && !archived.isOutOfReach;
  try {
    const due = files.filter((file) => unread.has(file) || isWanted(file));
    const isWatched = text && options.onProgress && (options.project ?? options.cwd) === undefined;
    await read(isWatched ? await ownProjectFirst(found, due) : due);
    if (weighsEvidence(options)) {
      const isUnplaced = ({ summary }: Outline): boolean =>
        !!summary && projects.isAway(summary) && !projects.hasEvidence(summary);
      await read(
        files.filter(
          (file) => isAtHand(file) && !currentRecord(file)?.outline.evidence && isUnplaced(found.outlineOf(file)),
        ),
        false,
      );
      const known = (index.memoOf(COMMITS) ?? {}) as KnownCommits;
      const answers = await projects.lookUpCommits(known, found.sources.places.env);
      if (answers !== known) index.saveMemo(COMMITS, answers);
    }
    found.complete();
    // Only now is it known which sessions are the project's, and which archived states hold more than the agents do.
    const forms = text ? found.groups().flatMap(({ forms, subagents }) => [...forms, ...subagents]) : [];
    const archived = forms.flatMap(({ file }) => (isAtHand(file) && !currentRecord(file)?.text ? file : []));
    index.flush();
    await read([...(options.project === undefined ? [] : files.filter(isWanted)), ...archived]);
    await found.addNames();
  } catch (error) {
    if (signal?.aborted) index.flush();
    throw error;
  }
  index.flush();
}

/** Whoever watches a first search of everything most likely looks for something here. */
async function ownProjectFirst(found: FoundSessions, files: FoundFile[]): Promise<FoundFile[]> {
  const { projects, sources } = found;
  const { cwd } = sources.places;
  if (cwd === undefined) return files;
  const own = new Set<FoundFile>();
  for (const file of files) {
    const { summary, start = summary ?? (await peek(found, file)) } = found.outlineOf(file);
    if (start?.cwd && projects.named(start.cwd) === projects.named(cwd)) own.add(file);
  }
  return [...own, ...files.filter((file) => !own.has(file))];
}

/** Reading the whole session will meet any fault again, and name it. */
async function peek(
  { sources }: FoundSessions,
  { agent, locator, archived, parentId }: FoundFile,
): Promise<Outline["start"]> {
  const adapter = archived || parentId ? undefined : sources.agents.find(({ name }) => name === agent);
  return adapter?.peek?.(locator).catch(() => undefined);
}

const weighsEvidence = ({ project, cwd, idPrefix, only, newest, skipEvidence }: SyncOptions): boolean =>
  project !== undefined || !(skipEvidence ?? (cwd ?? idPrefix ?? only ?? newest) !== undefined);

const lacksEvidence = ({ projects }: FoundSessions, { summary, start = summary, evidence }: Outline): boolean =>
  !!start && !evidence && !summary?.damage && projects.isAway(start);

/** An archive lists a session unread, with the remote that its folder had. */
function archivedOutline({ summary, remote }: ArchivedSession, record?: { outline: Outline }): Outline {
  const recorded = remote ? { remotes: { [remote]: 1 }, below: {}, made: [], seen: [] } : undefined;
  return { summary, evidence: recorded ?? record?.outline.evidence };
}

/** Reads the files into the index, on several threads if they are many, and gives each task with its outline. */
async function* readFiles(
  index: IndexFile,
  found: FoundSessions,
  files: FoundFile[],
  options: SyncOptions,
): AsyncGenerator<[ReadTask, Outline]> {
  if (files.length === 0) return;
  const { text = false, project, cwd, idPrefix, signal } = options;
  const { all } = found.sources;
  const records = index.records();
  const isNarrow = (project ?? cwd ?? idPrefix) !== undefined;
  const pool = new ThreadPool(new URL("./index-worker.js", import.meta.url), async (task: ReadTask) =>
    (await import("./read-file.ts")).readFile(task, all),
  );
  async function read(file: FoundFile): Promise<[ReadTask, ReadResult]> {
    const record = records.get(file.locator);
    const start = isNarrow && !record?.text ? await peek(found, file) : undefined;
    const known = start ?? file.archived?.summary ?? record?.outline.summary ?? record?.outline.start;
    const isAway = !!known && found.projects.isAway(known);
    // Whose session it is has to be known before its text is worth reading.
    const isUnplaced = isAway && project !== undefined && !found.isComplete;
    if (start && !isUnplaced && !found.wants(file, { start }))
      return [{ file, withText: false }, { outline: { start } }];
    const evidence = weighsEvidence(options) || record?.outline.evidence ? (isAway ? "always" : "if-away") : undefined;
    const task = index.taskFor({ file, withText: text && !isUnplaced, evidence }, record);
    // Indexing is several times the work of summarizing, and the tail of a grown session hardly any.
    const bytes = task.earlier ? 0 : file.size * (task.withText ? 4 : 1);
    return [task, await pool.run(task, { bytes, canCross: canCross(file) })];
  }
  signal?.throwIfAborted();
  const sureToRead = isNarrow || options.newest ? [] : files.filter((file) => !records.has(file.locator));
  pool.expect(sureToRead.filter(canCross).reduce((sum, { size }) => sum + size, 0));
  for await (const [file, [task, result]] of pool.map(files, read)) {
    // An earlier summary, from which reading can go on, is worth more than a peek.
    if (!result.outline.start || !records.get(file.locator)?.outline.summary) index.add(task, result);
    yield [task, result.outline];
    signal?.throwIfAborted();
  }
}

const canCross = ({ archived, agent }: FoundFile): boolean => !archived && AGENTS.some(({ name }) => name === agent);

/** Neither a file in a store that this run does not look at, nor one in a store that cannot be read, has been deleted. */
function vanished(records: Map<string, FileRecord>, present: Set<string>, problems: SourceProblem[]): string[] {
  return [...records.keys()].filter(
    (locator) => !present.has(locator) && !problems.some(({ place }) => locator.startsWith(place)) && !statOf(locator),
  );
}
