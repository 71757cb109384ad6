import { dirname, isAbsolute } from "node:path";
import { agentFolderOf, codexNames } from "./agent-folder.ts";
import { isSettled, realPath } from "./files.ts";
import { Pacer } from "./progress.ts";
import type { CatalogRow } from "./row.ts";
import type { ListOptions } from "./session-catalog.ts";
import { shortTitle } from "./short-title.ts";
import { type StoredFile, type StoreOptions, storedFiles } from "./stores.ts";
import { type Glance, type Reading, SummaryCache } from "./summary-cache.ts";
import { Crew } from "./work/crew.ts";

type Picker<Row> = (row: CatalogRow, file: StoredFile, form: Reading["form"], crew: Crew) => Promise<Row | undefined>;

const SAVE_MS = 5000;

/** Goes through the files newest first, and reads only those that the cache does not know and the query could want. */
export async function scan<Row extends CatalogRow>(
  stores: StoreOptions,
  cacheDir: string,
  query: ListOptions<Row> & { idPrefix?: string },
  pick?: Picker<Row>,
): Promise<Row[]> {
  const { cwd, source, idPrefix, signal, limit = Number.POSITIVE_INFINITY } = query;
  const files = storedFiles(stores);
  const cache = new SummaryCache(cacheDir, files);
  const isProject = cwd === undefined ? () => true : sameFolderAs(cwd);
  const hasId = (id: string): boolean => idPrefix === undefined || id.toLowerCase().startsWith(idPrefix);
  const isNarrow = cwd !== undefined || idPrefix !== undefined;
  const couldWant = isNarrow ? (glance: Glance) => hasId(glance.id) && isProject(glance.cwd) : undefined;
  const nameOf = codexNamer();
  const crew = new Crew(signal);

  async function rowOf(file: StoredFile): Promise<Row | undefined> {
    if (source && !mayHold(file.owner, source)) return undefined;
    const reading = cache.get(file)?.reading ?? (await read(file, cache, crew, couldWant));
    const summary = reading?.summary;
    if (!summary || !hasId(summary.id) || (source && source !== (reading.source ?? file.owner))) return undefined;
    const isPlaceless = cwd !== undefined && summary.damage !== undefined && !summary.cwd;
    if (!(isPlaceless ? await liesInBucket(file, stores, cwd) : isProject(summary.cwd))) return undefined;

    const { path, stats } = file;
    const row = { path, source: reading.source ?? file.owner, modified: stats.mtime, size: stats.size, ...summary };
    if (row.source === "codex") row.title = shortTitle(nameOf(row) ?? "") || row.title;
    return pick ? pick(row, file, reading.form, crew) : (row as Row);
  }

  const pacer = new Pacer(query.onProgress);
  const rows: Row[] = [];
  const underWay: Promise<Row | undefined>[] = [];
  let saved = Date.now();
  try {
    for (let done = 0; done < files.length && rows.length < limit; done++) {
      if (pacer.isDue) await pacer.breathe({ done, total: files.length, rows });
      signal?.throwIfAborted();
      for (const file of files.slice(done + underWay.length, done + crew.width)) {
        const row = rowOf(file);
        // Its failure is met when its turn comes, or not at all if the scan ends first.
        if (underWay.push(row) > 1) row.catch(() => {});
      }
      const row = await underWay.shift();
      if (row) rows.push(row);
      if (Date.now() - saved > SAVE_MS) {
        cache.save();
        saved = Date.now();
      }
    }
    return rows;
  } finally {
    cache.save();
    crew.close();
  }
}

async function read(
  file: StoredFile,
  cache: SummaryCache,
  crew: Crew,
  couldWant?: (glance: Glance) => boolean,
): Promise<Reading | undefined> {
  const settled = isSettled(file.stats);
  let glance = cache.get(file)?.glance;
  if (couldWant && !glance) {
    glance = await (await import("./summarize.ts")).glanceAt(file.path);
    if (glance && settled) cache.set(file, { glance });
  }
  if (couldWant && glance && !couldWant(glance)) return undefined;
  const { reading, cacheable } = await crew.run({ kind: "summary", path: file.path }, file.stats.size);
  if (cacheable && settled) cache.set(file, { reading });
  return reading;
}

/** Claude Code's and Codex's stores hold only their own files; the others can hold anything. */
function mayHold(owner: StoredFile["owner"], source: StoredFile["owner"]): boolean {
  return owner === source || (source !== "baton" && owner !== "claude-code" && owner !== "codex");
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
async function liesInBucket(file: StoredFile, stores: StoreOptions, cwd: string): Promise<boolean> {
  const { SessionStore } = await import("@baton/session-store");
  return realPath(dirname(file.path)) === realPath(new SessionStore(stores).folderFor(cwd));
}

function codexNamer(): (row: CatalogRow) => string | undefined {
  const byHome = new Map<string, Map<string, string>>();
  return ({ path, id }) => {
    const home = agentFolderOf(path);
    if (home && !byHome.has(home)) byHome.set(home, codexNames(home));
    return home && byHome.get(home)?.get(id);
  };
}
