import { setTimeout as sleep } from "node:timers/promises";
import type { CatalogRow, ListOptions, SessionCatalog } from "@baton/session-catalog";
import { describeError } from "../../errors.ts";
import { grouped } from "../../ui/wording.ts";
import { matcher } from "../dialogs/pick-list.ts";
import { inFamilies, type Placed } from "./families.ts";

const SHORTEST_SEARCH = 3;
const TYPING_PAUSE_MS = 150;

/** The sessions of one scope that match a query: by what their rows say at once, and by their text soon after. */
export class Finder {
  readonly #catalog: SessionCatalog;
  readonly #scope: Pick<ListOptions, "cwd" | "source">;
  readonly #onChange: () => void;
  readonly #listing = new AbortController();
  readonly #listed: Promise<void>;
  #searching: AbortController | undefined;
  #rows: CatalogRow[] = [];
  #query = "";
  #snippets = new Map<string, string>();
  readonly #forgotten = new Set<string>();
  #listStatus = "Reading sessions";
  #searchStatus = "";

  constructor(catalog: SessionCatalog, scope: Pick<ListOptions, "cwd" | "source">, onChange: () => void) {
    this.#catalog = catalog;
    this.#scope = scope;
    this.#onChange = onChange;
    this.#listed = this.#list();
  }

  /** What is under way or went wrong; empty once the matches are complete. */
  get status(): string {
    return this.#listStatus || this.#searchStatus;
  }

  get rowCount(): number {
    return this.#rows.length;
  }

  matches(): Placed[] {
    const rows = this.#rows.filter((row) => !this.#forgotten.has(row.path));
    if (!this.#query) return inFamilies(rows);
    const matches = matcher(this.#query);
    const otherProject = (row: CatalogRow): string => (this.#scope.cwd ? "" : `${row.source} ${row.cwd}`);
    const named = rows.filter((row) => row.id.startsWith(this.#query) || matches(`${row.title} ${otherProject(row)}`));
    const found = new Set([...named, ...rows.filter((row) => this.#snippets.has(row.path))]);
    return Array.from(found, (row) => ({ row, depth: 0 }));
  }

  snippetOf({ path }: CatalogRow): string | undefined {
    return this.#snippets.get(path);
  }

  forget({ path }: CatalogRow): void {
    this.#forgotten.add(path);
  }

  setQuery(query: string): void {
    this.#query = query;
    this.#snippets = new Map();
    this.#searchStatus = "";
    this.#searching?.abort();
    this.#searching = new AbortController();
    if (Buffer.byteLength(query) >= SHORTEST_SEARCH) void this.#search(query, this.#searching.signal);
  }

  stop(): void {
    this.#listing.abort();
    this.#searching?.abort();
  }

  async #list(): Promise<void> {
    const { signal } = this.#listing;
    // Rows already shown stay the same objects, which may have been renamed meanwhile.
    const take = (rows: CatalogRow[], status: string): void => {
      this.#rows = rows;
      this.#listStatus = status;
      if (!signal.aborted) this.#onChange();
    };
    const onProgress: ListOptions["onProgress"] = ({ rows, done, total }) =>
      take(rows, `Reading ${grouped(done)} of ${grouped(total)}`);
    await this.#catalog.list({ ...this.#scope, signal, onProgress }).then(
      (rows) => take(rows, ""),
      (error) => take(this.#rows, describeError(error)),
    );
  }

  async #search(query: string, signal: AbortSignal): Promise<void> {
    const take = (hits: { path: string; snippet: string }[], status: string): void => {
      if (signal.aborted) return;
      this.#snippets = new Map(hits.map(({ path, snippet }) => [path, snippet]));
      this.#searchStatus = status;
      this.#onChange();
    };
    this.#searchStatus = "Searching";
    try {
      await Promise.all([sleep(TYPING_PAUSE_MS, undefined, { signal }), this.#listed]);
      const options = { ...this.#scope, signal };
      take(await this.#catalog.search(query, { ...options, onProgress: ({ rows }) => take(rows, "Searching") }), "");
    } catch (error) {
      take([], describeError(error));
    }
  }
}
