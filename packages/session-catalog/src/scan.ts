import { dirname, join, resolve } from "node:path";
import { shortTitle } from "@baton/session-format";
import { SessionStore, statOf } from "@baton/session-store";
import { realPath } from "./files.ts";
import { ProgressReporter } from "./progress.ts";
import { locate, Projects } from "./projects.ts";
import { readRelinks } from "./relinks.ts";
import type { CatalogRow, Listing, SessionFilter, Summary } from "./row.ts";
import { agentsOf, deletionTest, type StoredSession, type StoreOptions, storedSessions } from "./stores.ts";
import { type Known, type Reading, type SessionStart, SummaryCache } from "./summary-cache.ts";
import type { Indexer } from "./text-index/indexer.ts";
import { WorkerPool } from "./work/worker-pool.ts";

const SAVE_MS = 5000;
/** Enough to set a few filters and take them off again. */
const REMEMBERED_SCANS = 6;

export const cacheFolder = ({ agentDir }: StoreOptions): string => join(resolve(agentDir), "baton", "catalog");
export const indexPath = (stores: StoreOptions): string => join(cacheFolder(stores), "index.db");

/** A stored session that a scan wanted. Several can be one session. */
export interface Scanned {
  row: CatalogRow;
  reading: Reading;
}

export interface ScanResult {
  /** Newest first, by the time of the file. */
  found: Scanned[];
  /** All that the agents have, wanted or not. */
  files: StoredSession[];
  unread: Listing<unknown>["unread"];
  projects: Projects;
}

export interface RememberingStores extends StoreOptions {
  /** By what each looked at, the latest last. */
  lastScans: Map<string, ScanResult>;
}

export interface ScanOptions extends Pick<SessionFilter, "project" | "cwd" | "source"> {
  idPrefix?: string;
  /** Takes subagents' own files for sessions. Not every one is named by its parent, or has one. */
  withSubagents?: boolean;
  /** Leaves other sessions unread. */
  only?(file: StoredSession): boolean;
  /** Is brought up to date with the sessions that are wanted. */
  indexer?: Indexer;
  /** Asked after each session that is found. */
  isEnough?(found: Scanned[]): boolean;
  onProgress?(done: number, total: number, soFar: ScanResult): void;
  signal?: AbortSignal;
}

/** `scan`, which a catalog that lives long may be spared: it is most of the time of a search. */
export async function scanOrRecall(
  stores: RememberingStores,
  { remembered, ...options }: Omit<ScanOptions, "idPrefix" | "only" | "isEnough"> & { remembered?: boolean },
): Promise<ScanResult> {
  const { lastScans } = stores;
  const scope = JSON.stringify([options.project, options.cwd, options.source, options.withSubagents, !options.indexer]);
  const result = (remembered && lastScans.get(scope)) || (await scan(stores, options));
  lastScans.delete(scope);
  lastScans.set(scope, result);
  for (const oldest of [...lastScans.keys()].slice(0, -REMEMBERED_SCANS)) lastScans.delete(oldest);
  return result;
}

/** Goes through the sessions newest first, and reads only those that have changed and that the query could want. */
export async function scan(stores: StoreOptions, options: ScanOptions): Promise<ScanResult> {
  const { source, idPrefix, indexer, signal } = options;
  const files = await storedSessions(stores);
  const agents = agentsOf(stores);
  const cache = new SummaryCache(cacheFolder(stores));
  await forgetDeleted(stores, files, cache, indexer);
  const result: ScanResult = { found: [], files, unread: [], projects: new Projects(readRelinks(stores.agentDir)) };
  const isInPlace = placeTest(options, result.projects);
  const hasId = (id: string): boolean => idPrefix === undefined || id.toLowerCase().startsWith(idPrefix);
  const isNarrow = (options.cwd ?? options.project ?? idPrefix) !== undefined;
  const couldWant = (start: SessionStart): boolean => hasId(start.id) && (!start.cwd || isInPlace(start.cwd));
  const pool = new WorkerPool(agents, signal);

  const summaryIn = ({ summary, subagent }: Reading): Summary | undefined =>
    summary ?? (options.withSubagents ? subagent : undefined);
  const isOfSource = (file: StoredSession, reading: Reading): boolean =>
    !source || source === (reading.source ?? file.agent);

  /** Without a promise where nothing needs reading, as for nearly every session of a repeated scan. */
  function readingOf(file: StoredSession): Reading | undefined | Promise<Reading | undefined> {
    if (source === "baton" && file.agent !== source) return undefined;
    if (options.only?.(file) === false) return undefined;
    const { reading, start } = cache.get(file) ?? archivedReading(file) ?? {};
    if (!reading) return start && !couldWant(start) ? undefined : read(file, !start);
    const summary = summaryIn(reading);
    const isWanted = summary && couldWant(summary) && isOfSource(file, reading);
    return isWanted && indexer && !indexer.isCurrent(file) ? read(file, false) : reading;
  }

  async function read(file: StoredSession, mayPeek: boolean): Promise<Reading | undefined> {
    const prior = cache.earlierReading(file);
    const adapter = isNarrow && mayPeek ? agents.find(({ name }) => name === file.agent) : undefined;
    // Reading the whole session will meet any fault again, and name it.
    const start = await adapter?.peek?.(file.locator).catch(() => undefined);
    if (start && !couldWant(start)) {
      if (!prior?.resume) cache.set(file, { start });
      return undefined;
    }
    const { reading, cacheable } = await (indexer
      ? indexer.update(file, pool)
      : pool.run({ kind: "summary", file, prior }, prior?.resume ? 0 : file.size));
    if (cacheable) cache.set(file, { reading });
    return reading;
  }

  const names = new Map<string, Map<string, string> | undefined>();
  const reporter = new ProgressReporter((done) => options.onProgress?.(done, files.length, result));
  const underWay: ReturnType<typeof readingOf>[] = [];
  let saved = Date.now();
  try {
    for (const [done, file] of files.entries()) {
      if (reporter.isDue) await reporter.pause(done);
      signal?.throwIfAborted();
      while (underWay.length < Math.min(pool.width, files.length - done)) {
        const reading = readingOf(files[done + underWay.length] as StoredSession);
        // Its failure is met when its turn comes, or not at all if the scan ends first.
        if (reading instanceof Promise) reading.catch(() => {});
        underWay.push(reading);
      }
      const next = underWay.shift();
      const reading = next instanceof Promise ? await next : next;
      if (Date.now() - saved > SAVE_MS) {
        cache.save();
        saved = Date.now();
      }
      if (!reading || !isOfSource(file, reading)) continue;
      const { agent, locator, modified, size } = file;
      const { failure } = reading;
      const summary = summaryIn(reading);
      if (summary && !couldWant(summary)) continue;
      if (failure) result.unread.push({ path: locator, reason: failure, partly: false });
      if (!summary || (!summary.cwd && !isInBucket(file, summary.damage, stores, options))) continue;
      if (!failure && summary.problemCount > 0) {
        result.unread.push({ path: locator, reason: "Some of its lines are damaged", partly: true });
      }

      if (!names.has(agent)) names.set(agent, await agents.find(({ name }) => name === agent)?.names?.(stores));
      const name = names.get(agent)?.get(summary.id) ?? file.archived?.row.title;
      const key = { agent, id: summary.id, locator };
      const row: CatalogRow = Object.assign(
        { key, path: locator, source: reading.source ?? agent, modified, size },
        summary,
      );
      if (file.archived) row.archived = file.archived.machine;
      if (name) row.title = shortTitle(name) || row.title;
      result.found.push({ row, reading });
      if (options.isEnough?.(result.found)) break;
    }
    return result;
  } finally {
    cache.save();
    pool.close();
  }
}

function archivedReading({ archived, modified }: StoredSession): Known | undefined {
  if (!archived) return undefined;
  const summary = { ...archived.row, problemCount: 0 };
  return { reading: { summary, source: archived.source, lastEntryAt: +modified } };
}

/** Whichever scan first misses a session takes its text out of the index, even one that has no use for the index. */
async function forgetDeleted(
  stores: StoreOptions,
  files: StoredSession[],
  cache: SummaryCache,
  indexer?: Indexer,
): Promise<void> {
  const isGone = deletionTest(files);
  const anyGone = cache.removeWhere(isGone);
  if (indexer) indexer.removeWhere(isGone);
  else if (anyGone && statOf(indexPath(stores))) {
    const { pruneIndex } = await import("./text-index/prune.ts");
    await pruneIndex(indexPath(stores), isGone);
  }
}

function placeTest({ cwd, project }: ScanOptions, projects: Projects): (recorded: string) => boolean {
  const folder = cwd === undefined ? undefined : realPath(cwd);
  const root = project === undefined ? undefined : locate(project).project;
  return (recorded) =>
    (folder === undefined || projects.locate(recorded).folder === folder) &&
    (root === undefined || projects.locate(recorded).project === root);
}

/** With its header gone, only the folder that it lies in hints at a session's project. */
function isInBucket(
  file: StoredSession,
  damage: string | undefined,
  stores: StoreOptions,
  options: ScanOptions,
): boolean {
  const folder = options.cwd ?? options.project;
  if (folder === undefined || damage === undefined) return folder === undefined;
  return realPath(dirname(file.locator)) === realPath(new SessionStore(stores).folderFor(folder));
}
