import { setTimeout as sleep } from "node:timers/promises";
import type { CatalogRow, Hit, Progress, RankedRow, SessionCatalog, SessionFilter } from "@baton/session-catalog";
import { describeError } from "../../errors.ts";
import { grouped } from "../../ui/wording.ts";
import { matcher } from "../dialogs/pick-list.ts";
import { inFamilies, type Placed } from "./families.ts";

const SHORTEST_SEARCH = 3;
const TYPING_PAUSE_MS = 60;

const counting = (verb: string, { done, total }: Progress<unknown>): string =>
  `${verb} ${grouped(done)} of ${grouped(total)}`;

/** The sessions of one scope that match a query: by what their rows say at once, and by their text soon after. */
export class Finder {
  readonly #catalog: SessionCatalog;
  readonly #scope: SessionFilter;
  readonly #onChange: () => void;
  readonly #listing = new AbortController();
  /** Searches run one after another, so that each has what the one before it indexed. */
  #lastSearch: Promise<void> = Promise.resolve();
  #searching: AbortController | undefined;
  #rows: CatalogRow[] = [];
  #query = "";
  /** By path, the best first. */
  #found = new Map<string, RankedRow>();
  readonly #forgotten = new Set<string>();
  #listStatus = "Reading sessions";
  #searchStatus = "";

  constructor(catalog: SessionCatalog, scope: SessionFilter, onChange: () => void) {
    this.#catalog = catalog;
    this.#scope = scope;
    this.#onChange = onChange;
    void this.#list();
  }

  /** What is under way or went wrong; empty once the matches are complete. */
  get status(): string {
    return this.#searchStatus || this.#listStatus;
  }

  get rowCount(): number {
    return Math.max(this.#rows.length, this.#found.size);
  }

  /** An id comes first, then the search's order, then what only a row's own words match, and partial matches last. */
  matches(): Placed[] {
    const isKept = (row: CatalogRow): boolean => !this.#forgotten.has(row.path);
    const rows = this.#rows.filter(isKept);
    if (!this.#query) return inFamilies(rows);
    const matches = matcher(this.#query);
    const otherProject = (row: CatalogRow): string => (this.#scope.project ? "" : `${row.source} ${row.cwd}`);
    const found = [...this.#found.values()].filter(isKept);
    const complete = [
      ...rows.filter((row) => row.id.startsWith(this.#query)),
      ...found.filter(({ missing }) => missing.length === 0),
      ...rows.filter((row) => matches(`${row.title} ${otherProject(row)}`)),
    ];
    // The listed row stands for a found one, since it may have been renamed meanwhile.
    const listed = new Map(rows.map((row) => [row.path, row]));
    const ordered = new Set([...complete, ...found].map((row) => listed.get(row.path) ?? row));
    return Array.from(ordered, (row) => ({ row, depth: 0 }));
  }

  /** The best place in a session that matches the query, and the query's words that it lacks. */
  matchIn({ path }: CatalogRow): { hit?: Hit; missing: string[] } {
    const found = this.#found.get(path);
    return { hit: found?.hits[0], missing: found?.missing ?? [] };
  }

  forget({ path }: CatalogRow): void {
    this.#forgotten.add(path);
  }

  setQuery(query: string): void {
    const isSearch = Buffer.byteLength(query) >= SHORTEST_SEARCH;
    // While a query is being typed on, its last answer stays, so that the list does not flicker.
    if (!isSearch || !query.startsWith(this.#query)) this.#found = new Map();
    this.#query = query;
    this.#searchStatus = isSearch ? "Searching" : "";
    this.#searching?.abort();
    this.#searching = new AbortController();
    if (isSearch) this.#lastSearch = this.#search(query, this.#searching.signal, this.#lastSearch);
  }

  stop(): void {
    this.#listing.abort();
    this.#searching?.abort();
  }

  async #list(): Promise<void> {
    const { signal } = this.#listing;
    const take = (rows: CatalogRow[], status: string): void => {
      this.#rows = rows;
      this.#listStatus = status;
      if (!signal.aborted) this.#onChange();
    };
    await this.#catalog
      .history({ ...this.#scope, signal, onProgress: (progress) => take(progress.rows, counting("Reading", progress)) })
      .then(
        ({ rows }) => take(rows, ""),
        (error) => take(this.#rows, describeError(error)),
      );
  }

  async #search(query: string, signal: AbortSignal, before: Promise<void>): Promise<void> {
    const take = (rows: RankedRow[], status: string): void => {
      if (signal.aborted) return;
      this.#found = new Map(rows.map((row) => [row.path, row]));
      this.#searchStatus = status;
      this.#onChange();
    };
    try {
      await before;
      await sleep(TYPING_PAUSE_MS, undefined, { signal });
      const onProgress = (progress: Progress<RankedRow>): void => take(progress.rows, counting("Searching", progress));
      take((await this.#catalog.searchWords(query, { ...this.#scope, typing: true, signal, onProgress })).rows, "");
    } catch (error) {
      take([], describeError(error));
    }
  }
}
