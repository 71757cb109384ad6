import { resolve } from "node:path";
import type { BlamedSession, BlameQuestion } from "./blame/blame.ts";
import { realPath } from "./files.ts";
import { byFileTime, byLastEntry, lastActive, newestContentFirst } from "./history-rows.ts";
import { Projects } from "./projects.ts";
import { addRelink, movedPath, readRelinks } from "./relinks.ts";
import type {
  CatalogRow,
  CatalogSource,
  HistoryOptions,
  HistoryRow,
  InventoryItem,
  Listing,
  ListOptions,
  RankedRow,
  SearchHit,
  SearchOptions,
} from "./row.ts";
import { bySession } from "./same-session.ts";
import { type RememberingStores, type ScanResult, scan, scanOrRecall } from "./scan.ts";

import { ownerOf, type StoredSession, type StoreOptions } from "./stores.ts";
import type { SessionUsage } from "./usage/session-usage.ts";

export type CatalogOptions = StoreOptions;

// The index is loaded on demand, so that listing and finding by id need neither its code nor SQLite.
const loadIndex = (): Promise<typeof import("./text-index/ask-index.ts")> => import("./text-index/ask-index.ts");

/** Every agent's sessions. The files are the truth; the cache and the index only save reading them again. */
export class SessionCatalog {
  readonly #stores: RememberingStores;

  constructor(options: CatalogOptions) {
    this.#stores = { ...options, agentDir: resolve(options.agentDir), lastScans: new Map() };
  }

  /** The sessions that the filter selects, newest first by their last entry. */
  async history(options: HistoryOptions<HistoryRow> = {}): Promise<Listing<HistoryRow>> {
    const { project, cwd, source, signal, onProgress, limit, model, gitBranch, pullRequest, file } = options;
    const answer = (all: { row: HistoryRow }[]): Pick<Listing<HistoryRow>, "rows" | "total"> => ({
      // Copies, since a remembered answer has the same rows again.
      rows: all.slice(0, limit).map(({ row }) => ({ ...row })),
      total: all.length,
    });
    if ((model ?? gitBranch ?? pullRequest ?? file) !== undefined) {
      return (await loadIndex()).askIndex(this.#stores, options, (_, rows) => answer(rows));
    }
    const scanned = await scanOrRecall(this.#stores, {
      ...{ project, cwd, source, signal, remembered: options.remembered },
      onProgress: (done, total, soFar) => onProgress?.({ done, total, rows: answer(byLastEntry(soFar, options)).rows }),
    });
    return { ...answer(byLastEntry(scanned, options)), unread: scanned.unread };
  }

  /**
   * The sessions that hold the query's words in any order and inflection, best first; by default 50. Quotes make a
   * phrase.
   */
  async searchWords(query: string, options: SearchOptions = {}): Promise<Listing<RankedRow>> {
    const [{ askIndex }, { wordSearch }] = await Promise.all([loadIndex(), import("./search/by-words.ts")]);
    return askIndex(this.#stores, options, wordSearch(query, options));
  }

  /**
   * What each session's requests used. A reply that several files repeat counts for the session that had it first.
   * `since`, `until` and `model` select replies, and the other filters sessions.
   */
  async usage(options: HistoryOptions<never> = {}): Promise<Listing<SessionUsage>> {
    const { since, until, model, limit, onProgress, signal, ...ofSessions } = options;
    const [{ askIndexOnce }, { usageOf }] = await Promise.all([loadIndex(), import("./usage/session-usage.ts")]);
    // Every session is looked at, since the one that had a reply first may be outside the filter.
    const all = await askIndexOnce(this.#stores, { signal, onProgress, withSubagents: true }, (database, rows) =>
      usageOf(database, rows, { since, until, model }),
    );
    if (Object.values(ofSessions).every((value) => value === undefined)) return all;
    const paths = await askIndexOnce(this.#stores, { ...ofSessions, signal, withSubagents: true }, (_, rows) =>
      rows.map(({ row }) => row.path),
    );
    const selected = new Set(paths.rows);
    const rows = all.rows.filter(({ path }) => selected.has(path));
    return { ...all, rows, total: rows.length };
  }

  /** The sessions whose edits wrote the lines that are asked about, best first. */
  async blame(question: BlameQuestion, options: HistoryOptions<never> = {}): Promise<Listing<BlamedSession>> {
    const [{ askIndexOnce }, { blame }] = await Promise.all([loadIndex(), import("./blame/blame.ts")]);
    return askIndexOnce(this.#stores, options, (database, rows) => blame(database, rows, question));
  }

  /** Newest first by the time of the file, so that `limit` leaves older files unread. */
  async list(options: ListOptions = {}): Promise<CatalogRow[]> {
    const { cwd, source, signal, onProgress, limit } = options;
    const rowsOf = (scanned: ScanResult): CatalogRow[] =>
      byFileTime(scanned)
        .slice(0, limit)
        .map(({ row }) => row);
    const scanned = await scan(this.#stores, {
      ...{ cwd, source, signal },
      isEnough: (found) => limit !== undefined && found.length >= limit && bySession(found).length >= limit,
      onProgress: (done, total, soFar) => onProgress?.({ done, total, rows: rowsOf(soFar) }),
    });
    return rowsOf(scanned);
  }

  /** The sessions that hold `text`, in any letter case, on any branch, in the order of `list`. */
  async search(text: string, options: ListOptions<SearchHit> = {}): Promise<SearchHit[]> {
    const [{ askIndexByFileTime }, { phraseHits }] = await Promise.all([loadIndex(), import("./search/by-phrase.ts")]);
    const { rows } = await askIndexByFileTime(this.#stores, options, (database, all) => {
      const hits = phraseHits(database, all, text, { limit: options.limit });
      return { rows: hits.map(({ row, snippet }) => ({ ...row, snippet })), total: hits.length };
    });
    return rows;
  }

  /** The sessions whose id starts with `idPrefix`. A whole id beats longer ones, and Baton's copy its original. */
  async find(idPrefix: string, options: Omit<ListOptions, "limit"> = {}): Promise<CatalogRow[]> {
    const { cwd, source, signal, onProgress } = options;
    const prefix = idPrefix.toLowerCase();
    const { found } = await scan(this.#stores, {
      ...{ cwd, source, signal, idPrefix: prefix },
      onProgress: (done, total, soFar) => onProgress?.({ done, total, rows: soFar.found.map(({ row }) => row) }),
    });
    const whole = found.filter(({ row }) => row.id.toLowerCase() === prefix);
    return bySession(whole.length > 0 ? whole : found).map(
      (members) =>
        (
          members.find(({ row }) => row.source === "baton" && row.archived === undefined) ??
          newestContentFirst(members)[0]
        ).row,
    );
  }

  /** All that the agents store, newest first, with what lists leave out or fold into one row. Nothing archived. */
  async inventory(
    options: {
      id?: string;
      only?(locator: string): boolean;
      onProgress?(progress: { done: number; total: number }): void;
    } = {},
  ): Promise<InventoryItem[]> {
    const only = (file: StoredSession): boolean => !file.archived && (options.only?.(file.locator) ?? true);
    const onProgress = (done: number, total: number): void => options.onProgress?.({ done, total });
    const { files, found } = await scan(this.#stores, { only, idPrefix: options.id?.toLowerCase(), onProgress });
    const rows = new Map(found.map((one) => [one.row.path, { ...one.row, modified: new Date(lastActive(one)) }]));
    const items = files.filter(only).map((file) => ({ ...file, row: rows.get(file.locator) }));
    return options.id === undefined ? items : items.filter(({ row }) => row?.id === options.id);
  }

  /** The agent in whose store `path` lies, if any. */
  ownerOf(path: string): CatalogSource | undefined {
    return ownerOf(this.#stores, path);
  }

  /** The real path of a folder that a session recorded, its project, and where it went if it has been relinked. */
  locate(cwd: string): { folder: string; project: string; movedTo?: string } {
    const relinks = readRelinks(this.#stores.agentDir);
    const { folder, project } = new Projects(relinks).locate(cwd);
    return { folder, project, movedTo: movedPath(cwd, relinks) === cwd ? undefined : folder };
  }

  /** Notes that the folder `from`, with all under it, is now `to`. No session is changed. */
  relink(from: string, to: string): Promise<void> {
    return addRelink(this.#stores.agentDir, { from, to: realPath(to) });
  }
}
