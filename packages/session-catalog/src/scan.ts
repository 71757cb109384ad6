import { dirname, isAbsolute } from "node:path";
import { shortTitle } from "@baton/session-format";
import type { AgentAdapter } from "@baton/session-import";
import { realPath } from "./files.ts";
import { ProgressReporter } from "./progress.ts";
import type { CatalogRow, ListOptions } from "./row.ts";
import { isSameSession } from "./same-session.ts";
import { agentsOf, type StoredSession, type StoreOptions, storedSessions } from "./stores.ts";
import { type Reading, type SessionStart, SummaryCache } from "./summary-cache.ts";
import { WorkerPool } from "./work/worker-pool.ts";

type Picker<Row> = (
  row: CatalogRow,
  file: StoredSession,
  form: Reading["form"],
  pool: WorkerPool,
) => Promise<Row | undefined>;

const SAVE_MS = 5000;

/** Goes through the files newest first, and reads only those that the cache does not know and the query could want. */
export async function scan<Row extends CatalogRow>(
  stores: StoreOptions,
  cacheDir: string,
  query: ListOptions<Row> & { idPrefix?: string },
  pick?: Picker<Row>,
): Promise<Row[]> {
  const { cwd, source, idPrefix, signal, limit = Number.POSITIVE_INFINITY } = query;
  const files = await storedSessions(stores);
  const agents = agentsOf(stores);
  const cache = new SummaryCache(cacheDir, files);
  const isProject = cwd === undefined ? () => true : sameFolderAs(cwd);
  const hasId = (id: string): boolean => idPrefix === undefined || id.toLowerCase().startsWith(idPrefix);
  const isNarrow = cwd !== undefined || idPrefix !== undefined;
  const couldWant = isNarrow ? (start: SessionStart) => hasId(start.id) && isProject(start.cwd) : undefined;
  const names = new Map<string, ReturnType<NonNullable<AgentAdapter["names"]>> | undefined>();
  const pool = new WorkerPool(agents, signal);

  async function rowOf(file: StoredSession): Promise<Row | undefined> {
    if (source === "baton" && file.agent !== source) return undefined;
    const adapter = agents.find(({ name }) => name === file.agent);
    const reading = cache.get(file)?.reading ?? (await read(file, adapter, cache, pool, couldWant));
    const summary = reading?.summary;
    if (!summary || !hasId(summary.id) || (source && source !== (reading.source ?? file.agent))) return undefined;
    const isPlaceless = cwd !== undefined && summary.damage !== undefined && !summary.cwd;
    if (!(isPlaceless ? await liesInBucket(file, stores, cwd) : isProject(summary.cwd))) return undefined;

    const { agent, locator, modified, size } = file;
    const key = { agent, id: summary.id, locator };
    const row = { key, path: locator, source: reading.source ?? agent, modified, size, ...summary };
    if (!names.has(agent)) names.set(agent, adapter?.names?.(stores));
    const name = (await names.get(agent))?.get(row.id);
    if (name) row.title = shortTitle(name) || row.title;
    return pick ? pick(row, file, reading.form, pool) : (row as Row);
  }

  const reporter = new ProgressReporter(query.onProgress);
  const rows: Row[] = [];
  const byId = new Map<string, Row[]>();
  // A session has one row: its newest. Whoever asks by id chooses among all of them.
  const isFirstOfItsSession = (row: Row): boolean => {
    const earlier = byId.get(row.id) ?? [];
    byId.set(row.id, [...earlier, row]);
    return idPrefix !== undefined || !earlier.some((other) => isSameSession(other, row));
  };
  const underWay: Promise<Row | undefined>[] = [];
  let saved = Date.now();
  try {
    for (let done = 0; done < files.length && rows.length < limit; done++) {
      if (reporter.isDue) await reporter.pause({ done, total: files.length, rows });
      signal?.throwIfAborted();
      for (const file of files.slice(done + underWay.length, done + pool.width)) {
        const row = rowOf(file);
        // Its failure is met when its turn comes, or not at all if the scan ends first.
        if (underWay.push(row) > 1) row.catch(() => {});
      }
      const row = await underWay.shift();
      if (row && isFirstOfItsSession(row)) rows.push(row);
      if (Date.now() - saved > SAVE_MS) {
        cache.save();
        saved = Date.now();
      }
    }
    return rows;
  } finally {
    cache.save();
    pool.close();
  }
}

async function read(
  file: StoredSession,
  adapter: AgentAdapter | undefined,
  cache: SummaryCache,
  pool: WorkerPool,
  couldWant?: (start: SessionStart) => boolean,
): Promise<Reading | undefined> {
  let start = cache.get(file)?.start;
  if (couldWant && !start) {
    // Reading the whole session will meet any fault again, and name it.
    start = await adapter?.peek?.(file.locator).catch(() => undefined);
    if (start) cache.set(file, { start });
  }
  if (couldWant && start && !couldWant(start)) return undefined;
  const { reading, cacheable } = await pool.run({ kind: "summary", file }, file.size);
  if (cacheable) cache.set(file, { reading });
  return reading;
}

function sameFolderAs(cwd: string): (other: string) => boolean {
  const real = realPath(cwd);
  const verdicts = new Map<string, boolean>();
  return (other) => {
    if (!verdicts.has(other)) verdicts.set(other, isAbsolute(other) && realPath(other) === real);
    return verdicts.get(other) === true;
  };
}

/** With its header gone, only its folder hints at a session's project. */
async function liesInBucket(file: StoredSession, stores: StoreOptions, cwd: string): Promise<boolean> {
  const { SessionStore } = await import("@baton/session-store");
  return realPath(dirname(file.locator)) === realPath(new SessionStore(stores).folderFor(cwd));
}
