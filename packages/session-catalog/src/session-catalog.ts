import { join, resolve } from "node:path";
import type { Progress } from "./progress.ts";
import type { CatalogRow, CatalogSource, SearchHit } from "./row.ts";
import { scan } from "./scan.ts";
import { ownerOf, type StoreOptions } from "./stores.ts";

export type CatalogOptions = StoreOptions;

export interface ListOptions<Row = CatalogRow> {
  /** Only this project's sessions. */
  cwd?: string;
  source?: CatalogSource;
  /** Only the newest so many. Older files are not read. */
  limit?: number;
  /** Called about ten times a second while a scan lasts, and never in a short one. */
  onProgress?: (progress: Progress<Row>) => void;
  /** Rejects with the signal's reason. What was read until then stays in the cache. */
  signal?: AbortSignal;
}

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
    return scan(this.#stores, this.#cacheDir, options, async (row, file, form, crew) => {
      const snippet = form && (await searcher.snippetIn(file, form === "plain", row.title, crew));
      return snippet === undefined ? undefined : { ...row, snippet };
    });
  }

  /** The sessions whose id starts with `idPrefix`. A whole id beats longer ones, and Baton's copy its original. */
  async find(idPrefix: string, options: Omit<ListOptions, "limit"> = {}): Promise<CatalogRow[]> {
    const prefix = idPrefix.toLowerCase();
    const rows = await scan(this.#stores, this.#cacheDir, { ...options, idPrefix: prefix });
    const whole = rows.filter((row) => row.id.toLowerCase() === prefix);
    const byId = new Map<string, CatalogRow[]>();
    return (whole.length > 0 ? whole : rows)
      .map((row) => {
        const twins = byId.get(row.id) ?? [];
        byId.set(row.id, twins);
        twins.push(row);
        return { row, twins };
      })
      .filter(({ row, twins }) => !isSuperseded(row, twins))
      .map(({ row }) => row);
  }
}

/** `twins` are all the rows with this one's id, newest first. */
function isSuperseded(row: CatalogRow, twins: CatalogRow[]): boolean {
  if (row.source === "baton") return false;
  const isCopy = (twin: CatalogRow): boolean => twin.origin !== undefined || twin.created === row.created;
  if (twins.some((twin) => twin.source === "baton" && isCopy(twin))) return true;
  // A reverted Codex thread goes on in a new file.
  return row.source === "codex" && twins.find((twin) => twin.source === "codex") !== row;
}
