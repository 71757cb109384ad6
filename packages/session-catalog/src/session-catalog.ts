import { existsSync, rmSync, truncateSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { AGENTS, type AgentAdapter, loadSqlite, type Places, type SessionSource } from "@baton/session-import";
import { type SessionKey, samePath, unlessFailing } from "@baton/session-store";
import type { BlameQuestion } from "./blame/question.ts";
import { SessionCatalogError } from "./errors.ts";
import type { TraitName } from "./facts/traits.ts";
import { realPath } from "./files.ts";
import { FoundSessions } from "./found-sessions.ts";
import { MarkStore } from "./marks.ts";
import { locate, remotesOf } from "./projects/location.ts";
import { Projects } from "./projects/projects.ts";
import { addRelink, movedPath, readRelinks } from "./projects/relinks.ts";
import type { CatalogRow, Listing, ListOptions, Match, Progress, SearchOptions, SessionFilter } from "./row.ts";
import { type InventoryItem, needsText, Snapshot } from "./snapshot.ts";
import type { Sources } from "./sync/discover.ts";
import { type SyncOptions, syncIndex } from "./sync/sync.ts";
import { emptyIndex, IN_MEMORY, isOtherVersion, isOutOfReach } from "./text-index/connection.ts";
import { DAMAGE_MEMO, damageIn } from "./text-index/damage.ts";
import { IndexFault } from "./text-index/database.ts";
import { IndexFile } from "./text-index/index-file.ts";
import type { UsageFilter } from "./usage/session-usage.ts";

export interface CatalogOptions extends Places {
  /** Adapters for more agents than those that Baton knows. */
  adapters?: readonly AgentAdapter[];
  /** What else holds the agents' sessions, such as archives. */
  sources?: readonly SessionSource[];
  /** For a catalog with a team among its sources: this user's role in it, and a file for an index that is kept apart. */
  team?: { author: string; indexPath: string };
  /** Hears why the stored index could not be used. The answer is complete all the same. */
  onBypass?(reason: string): void;
}

/** For the methods that sync and then ask. */
export interface QueryOptions<Row = never> extends Pick<SyncOptions, "signal"> {
  /** Called while sessions are being read: those of the current project first, and the newest first. */
  onProgress?(progress: Progress<Row>): void;
  /** Progress comes without rows, which take time. */
  countsOnly?: boolean;
  /** Answers from the last sync of all sessions, if there was one. Quick, but blind to what came since. */
  allowStale?: boolean;
}

/** The index over every source. The sessions are the truth, and it only saves reading them again. */
export class SessionCatalog {
  readonly marks: MarkStore;
  readonly #sources: Sources;
  readonly #onBypass: CatalogOptions["onBypass"];
  readonly #indexPath: string;
  #index: IndexFile | undefined;
  /** The last syncs of all sessions. */
  readonly #latest: { any?: Snapshot; withText?: Snapshot } = {};

  constructor({ adapters = [], sources = [], team, onBypass, ...places }: CatalogOptions) {
    const agents = [...AGENTS, ...adapters];
    const agentDir = resolve(places.agentDir);
    this.#sources = { places: { ...places, agentDir }, agents, all: [...agents, ...sources], author: team?.author };
    this.#indexPath = team?.indexPath ?? join(agentDir, "baton", "catalog", "index.db");
    this.#onBypass = onBypass;
    this.marks = new MarkStore(agentDir);
  }

  /** Looks at every source, reads what has changed in scope, and drops what is gone. The snapshot answers queries. */
  async sync(options: SyncOptions = {}): Promise<Snapshot> {
    return this.#sync(this.#open(), options, () => options.onProgress);
  }

  /** Takes all text of the sessions with this id out of the index, or throws. One that is still there returns at a sync. */
  async remove({ id }: SessionKey): Promise<void> {
    const index = this.#open();
    this.#latest.any = this.#latest.withText = undefined;
    try {
      const isIts = ({ id: own, isSubagent, parentSession }: Partial<CatalogRow> = {}): boolean =>
        own === id || (!!isSubagent && parentSession === id);
      index.delete([...index.records()].flatMap(([locator, { outline }]) => (isIts(outline.summary) ? locator : [])));
      index.deleteMemosWith(id);
      if (!index.canStore) emptyIndex(index.path);
    } catch (cause) {
      if (!(cause instanceof IndexFault)) throw cause;
      index.close();
      if (!isOutOfReach(cause)) return emptyIndex(index.path);
      const message = `The index still holds the session's text: ${index.path} (${cause.message})\nClose what holds it. The next baton list takes the text out.`;
      throw new SessionCatalogError("index-out-of-reach", message, { cause });
    }
  }

  /** Reads all of the index, and says what is wrong with it. A damaged one is emptied, and the next sync builds it again. */
  check(): { path: string; cause: string; isOutOfReach: boolean } | undefined {
    const index = this.#open();
    const { fault, isPast } = damageIn(index) ?? {};
    if (fault && !isPast && !isOutOfReach(fault)) this.clear();
    return fault && { path: index.path, cause: fault.message, isOutOfReach: isOutOfReach(fault) };
  }

  /** Leaves no byte in the index, or throws. The next sync reads every session again. */
  clear(): void {
    const index = this.#open();
    this.#latest.any = this.#latest.withText = undefined;
    index.close();
    // The journal that a killed process left has pages of the index.
    rmSync(`${index.path}-journal`, { force: true });
    if (existsSync(index.path)) truncateSync(index.path);
  }

  /** Syncs, and lists the sessions that the filter selects. */
  history(options: ListOptions & QueryOptions<CatalogRow> = {}): Promise<Listing> {
    const text = needsText(options);
    const newest = options.byFileTime && !text && !options.since && !options.until ? options.limit : undefined;
    return this.#syncAndAsk(
      { ...options, text, newest, skipEvidence: options.byFileTime || undefined },
      (snapshot) => snapshot.list(options),
      true,
    );
  }

  /** Syncs, and searches the sessions that the filter selects. `otherwise` may answer the rows with a query to try instead. */
  searchWords(
    query: string,
    options: SearchOptions & QueryOptions<CatalogRow & Match> & { otherwise?(rows: Match[]): string | undefined } = {},
  ): Promise<Listing<CatalogRow & Match>> {
    const ask = async (snapshot: Snapshot): Promise<Listing<CatalogRow & Match>> => {
      const found = await snapshot.search(query, options);
      const instead = options.otherwise?.(found.rows);
      return instead === undefined ? found : snapshot.search(instead, options);
    };
    return this.#syncAndAsk({ ...options, text: true }, ask, true);
  }

  /** Syncs all sessions, since the one that had a reply first may be outside the filter. */
  usage({ onProgress, signal, ...filter }: UsageFilter & QueryOptions = {}): ReturnType<Snapshot["usage"]> {
    return this.#syncAndAsk({ onProgress, signal, text: true }, (snapshot) => snapshot.usage(filter));
  }

  blame(question: BlameQuestion, options: SessionFilter & QueryOptions = {}): ReturnType<Snapshot["blame"]> {
    return this.#syncAndAsk({ ...options, text: true }, (snapshot) => snapshot.blame(question, options));
  }

  /** @internal */
  async traits(name: TraitName, part: string, filter: SessionFilter): ReturnType<Snapshot["traits"]> {
    return (this.#latest.withText ?? (await this.sync({ text: true }))).traits(name, part, filter);
  }

  /** The rows of `history`, by the time of the file. */
  async list(options: ListOptions & QueryOptions<CatalogRow> = {}): Promise<CatalogRow[]> {
    return (await this.history({ ...options, byFileTime: true })).rows;
  }

  /** The rows of an exact `searchWords`, by the time of the file, each with the snippet of its first match. */
  async search(
    text: string,
    options: ListOptions & QueryOptions<CatalogRow> = {},
  ): Promise<(CatalogRow & { snippet?: string })[]> {
    const { rows } = await this.searchWords(text, { ...options, exact: true, byFileTime: true });
    return rows.map(({ hits, missing: _, ...row }) => ({ ...row, snippet: hits[0]?.snippet }));
  }

  async find(idPrefix: string, options: SessionFilter & QueryOptions = {}): Promise<CatalogRow[]> {
    return (await this.#syncAndAsk({ ...options, idPrefix }, (snapshot) => snapshot.find(idPrefix, options))).rows;
  }

  async inventory(options: QueryOptions = {}): Promise<InventoryItem[]> {
    return (await this.#syncAndAsk(options, (snapshot) => snapshot.inventory())).rows;
  }

  /** The agent in whose store `path` lies, whether or not there is such a file. */
  ownerOf(path: string): string | undefined {
    const { agents, places } = this.#sources;
    const stores = agents.flatMap(({ name, folders }) => (folders?.(places) ?? []).map(({ path }) => ({ name, path })));
    for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder)) {
      const store = stores.find((one) => samePath(resolve(one.path), folder));
      if (store) return store.name;
    }
    return undefined;
  }

  /** The real path of a folder that a session recorded, its repository's main folder, and where it went if it has been relinked. */
  locate(cwd: string): { folder: string; project: string; movedTo?: string } {
    const relinks = readRelinks(this.#sources.places.agentDir);
    const { folder, root } = new Projects(relinks).locate(cwd);
    return { folder, project: root, movedTo: movedPath(cwd, relinks) === cwd ? undefined : folder };
  }

  /** The main folder of the repository that `cwd` is in, the top of that worktree, and its remotes, `origin` first. */
  repositoryAt(cwd: string): { root: string; checkout: string; remotes: string[] } | undefined {
    const location = locate(cwd);
    const { root, checkout } = location;
    return checkout === undefined ? undefined : { root, checkout, remotes: remotesOf(location) };
  }

  /** Notes that the folder `from`, with all under it unless `exact`, is now `to`. No session is changed. */
  relink(from: string, to: string, { exact }: { exact?: boolean } = {}): Promise<void> {
    return addRelink(this.#sources.places.agentDir, { from, to: realPath(to), exact });
  }

  #open(): IndexFile {
    this.#index ??= new IndexFile(this.#indexPath, loadSqlite());
    return this.#index;
  }

  /** With `showsParts`, progress comes with the answer so far. */
  async #syncAndAsk<Answer extends Listing<unknown>>(
    {
      allowStale,
      onProgress,
      countsOnly,
      ...options
    }: Omit<SyncOptions, "onProgress"> & QueryOptions<Answer["rows"][number]>,
    ask: (snapshot: Snapshot) => Answer | Promise<Answer>,
    showsParts = false,
  ): Promise<Answer> {
    const reporterFor = (soFar: Snapshot): SyncOptions["onProgress"] =>
      onProgress &&
      (async (done, total) =>
        onProgress({ done, total, rows: showsParts && !countsOnly ? (await ask(soFar)).rows : [] }));
    const stale = allowStale ? this.#latest[options.text ? "withText" : "any"] : undefined;
    return ask(stale ?? (await this.#sync(this.#open(), options, reporterFor)));
  }

  /** A damaged index is emptied and built again. One that is locked or cannot be written gives way to one in memory. */
  async #sync(
    index: IndexFile,
    options: SyncOptions,
    reporterFor: (soFar: Snapshot) => SyncOptions["onProgress"],
    faults = 0,
  ): Promise<Snapshot> {
    const again = (fault: IndexFault): Promise<Snapshot> => {
      if (index.path === IN_MEMORY) throw fault;
      index.close();
      const isHopeless = faults > 0 || isOutOfReach(fault);
      if (isHopeless && options.text) this.#onBypass?.(fault.message);
      if (!isHopeless && fault.code !== "outdated") {
        emptyIndex(index.path);
        if (!isOtherVersion(fault)) unlessFailing(() => index.saveMemo(DAMAGE_MEMO, fault.message));
      }
      return this.#sync(isHopeless ? index.inMemory() : index, options, reporterFor, faults + 1);
    };
    const found = new FoundSessions(this.#sources, options);
    try {
      await syncIndex(index, found, { ...options, onProgress: reporterFor(new Snapshot(found, index)) });
    } catch (error) {
      if (error instanceof IndexFault) return again(error);
      throw error;
    }
    const snapshot = new Snapshot(found, index, again);
    const { project, cwd, source, idPrefix, only, newest, text, skipEvidence } = options;
    if ((project ?? cwd ?? source ?? idPrefix ?? only ?? newest) === undefined && !skipEvidence)
      Object.assign(this.#latest, { any: snapshot }, text && { withText: snapshot });
    return snapshot;
  }
}
