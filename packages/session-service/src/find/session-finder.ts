import { setTimeout as sleep } from "node:timers/promises";
import type { CatalogRow, Hit, Match, Progress } from "@baton/session-catalog";
import type { SourceProblem } from "@baton/session-import";
import type { Service } from "../service.ts";
import { inFamilies, type Placed } from "./families.ts";
import { findSessions } from "./list-sessions.ts";
import { searchSessions } from "./search-sessions.ts";
import type { Filters } from "./session-filter.ts";

const SHORTEST_SEARCH = 3;
const TYPING_PAUSE_MS = 60;

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

/** What is under way, or went wrong. */
export type FinderStatus = { doing: "list" | "search"; done?: number; total?: number } | { error: unknown };

/** Sessions for a query that is being typed: by what their rows say at once, and by their text soon after. */
export class SessionFinder {
  readonly #service: Service;
  readonly #filters: Filters;
  readonly #onChange: () => void;
  #listing = new AbortController();
  /** Searches run one after another, so that each has what the one before it indexed. */
  #lastSearch: Promise<void> = Promise.resolve();
  #searching: AbortController | undefined;
  #rows: CatalogRow[] = [];
  #query = "";
  /** By path, the best first. */
  #found = new Map<string, CatalogRow & Match>();
  readonly #forgotten = new Set<string>();
  #listStatus: FinderStatus | undefined = { doing: "list" };
  #searchStatus: FinderStatus | undefined;
  /** What the list could not read. */
  problems: SourceProblem[] = [];

  constructor(service: Service, filters: Filters, onChange: () => void) {
    this.#service = service;
    this.#filters = filters;
    this.#onChange = onChange;
    void this.#list();
  }

  /** Undefined once the matches are complete. */
  get status(): FinderStatus | undefined {
    return this.#searchStatus ?? this.#listStatus;
  }

  get rowCount(): number {
    return Math.max(this.#rows.length, this.#found.size);
  }

  /** An id comes first, then the search's order, then what only a row's own words match, and partial matches last. */
  matches(): Placed[] {
    const isKept = (row: CatalogRow): boolean => !this.#forgotten.has(row.path);
    const rows = this.#rows.filter(isKept);
    if (!this.#query) return inFamilies(rows);
    const words = folded(this.#query).split(/\s+/);
    const saysAll = ({ title, source, cwd }: CatalogRow): boolean => {
      const text = folded(this.#filters.all ? `${title} ${source} ${cwd}` : title);
      return words.every((word) => text.includes(word));
    };
    const found = [...this.#found.values()].filter(isKept);
    // A partial match that outranks a whole one keeps its place.
    const ranked = found.slice(0, found.findLastIndex(({ missing }) => missing.length === 0) + 1);
    const complete = [...rows.filter((row) => row.id.startsWith(this.#query)), ...ranked, ...rows.filter(saysAll)];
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
    this.#searchStatus = isSearch ? { doing: "search" } : undefined;
    this.#searching?.abort();
    this.#searching = new AbortController();
    if (isSearch) this.#lastSearch = this.#search(query, this.#searching.signal, this.#lastSearch);
  }

  stop(): void {
    this.#listing.abort();
    this.#searching?.abort();
  }

  /** Lists and searches again, also after `stop`. The rows stay until then. */
  restart(): void {
    this.stop();
    this.#listing = new AbortController();
    void this.#list();
    this.setQuery(this.#query);
  }

  async #list(): Promise<void> {
    const { signal } = this.#listing;
    const take = (rows: CatalogRow[], status?: FinderStatus): void => {
      if (signal.aborted) return;
      this.#rows = rows;
      this.#listStatus = status;
      this.#onChange();
    };
    const onProgress = ({ rows, ...counts }: Progress<CatalogRow>): void => take(rows, { doing: "list", ...counts });
    try {
      const { rows, problems } = await findSessions(this.#service, { ...this.#filters, signal, onProgress });
      this.problems = problems;
      take(rows);
    } catch (error) {
      take(this.#rows, { error });
    }
  }

  async #search(query: string, signal: AbortSignal, before: Promise<void>): Promise<void> {
    const take = (rows: (CatalogRow & Match)[], status?: FinderStatus): void => {
      if (signal.aborted) return;
      this.#found = new Map(rows.map((row) => [row.path, row]));
      this.#searchStatus = status;
      this.#onChange();
    };
    try {
      await before;
      await sleep(TYPING_PAUSE_MS, undefined, { signal });
      const { rows } = await searchSessions(this.#service, query, {
        ...this.#filters,
        typing: true,
        signal,
        onProgress: ({ rows, ...counts }) => take(rows, { doing: "search", ...counts }),
      });
      take(rows);
    } catch (error) {
      take([], { error });
    }
  }
}
