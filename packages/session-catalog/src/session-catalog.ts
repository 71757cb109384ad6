import { join, resolve } from "node:path";
import type { CatalogRow, CatalogSource, ListOptions, SearchHit } from "./row.ts";
import { isSameSession } from "./same-session.ts";
import { scan } from "./scan.ts";
import { ownerOf, type StoreOptions } from "./stores.ts";

export type CatalogOptions = StoreOptions;

/** Every agent's sessions, newest first. The files are the truth; the cache only saves reading them again. */
export class SessionCatalog {
  readonly #stores: StoreOptions;
  readonly #cacheDir: string;

  constructor(options: CatalogOptions) {
    this.#stores = { ...options };
    this.#cacheDir = join(resolve(options.agentDir), "baton", "catalog");
  }

  list(options: ListOptions = {}): Promise<CatalogRow[]> {
    return scan(this.#stores, this.#cacheDir, options);
  }

  /** The agent in whose store `path` lies, if any. */
  ownerOf(path: string): CatalogSource | undefined {
    return ownerOf(this.#stores, path);
  }

  /** The sessions that hold `text`, in any letter case, on any branch. */
  async search(text: string, options: ListOptions<SearchHit> = {}): Promise<SearchHit[]> {
    const { Searcher } = await import("./search/searcher.ts");
    const searcher = new Searcher(text, this.#cacheDir);
    return scan(this.#stores, this.#cacheDir, options, async (row, file, form, pool) => {
      const snippet = form && (await searcher.snippetIn(file, form === "plain", row.title, pool));
      return snippet === undefined ? undefined : { ...row, snippet };
    });
  }

  /** The sessions whose id starts with `idPrefix`. A whole id beats longer ones, and Baton's copy its original. */
  async find(idPrefix: string, options: Omit<ListOptions, "limit"> = {}): Promise<CatalogRow[]> {
    const prefix = idPrefix.toLowerCase();
    const rows = await scan(this.#stores, this.#cacheDir, { ...options, idPrefix: prefix });
    const whole = rows.filter((row) => row.id.toLowerCase() === prefix);
    const found = whole.length > 0 ? whole : rows;
    const kept = new Map<string, CatalogRow[]>();
    for (const row of found.toSorted((a, b) => +(b.source === "baton") - +(a.source === "baton"))) {
      const twins = kept.get(row.id) ?? [];
      if (!twins.some((twin) => isSameSession(twin, row))) kept.set(row.id, [...twins, row]);
    }
    return found.filter((row) => kept.get(row.id)?.includes(row));
  }
}
