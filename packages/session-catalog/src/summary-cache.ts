import { join } from "node:path";
import { filterName, readCacheFile, sweepCache, writeCacheFile } from "./cache-file.ts";
import { statOf, unlessFailing } from "./files.ts";
import type { CatalogSource, Summary } from "./row.ts";
import type { StoredSession } from "./stores.ts";

/** What a file's first bytes say: enough to tell that it is not the one wanted. */
export type SessionStart = Pick<Summary, "id" | "cwd">;

export interface Reading {
  /** Absent for a file that is not listed, such as a subagent's. */
  summary?: Summary;
  /** Absent for a native file. */
  source?: CatalogSource;
  /** "plain" is a native file that is not compressed, whose bytes are its entries. Absent if it cannot be read. */
  form?: "plain" | "converted";
}

export interface Known {
  start?: SessionStart;
  reading?: Reading;
}

/** What is known of each file, for as long as its stamp stays the same. */
export class SummaryCache {
  readonly #folder: string;
  readonly #known: Map<string, Known & { stamp: string }>;
  #changed = false;

  /** Forgets the files that are gone. Those of stores outside `files` stay, for the runs that look there. */
  constructor(folder: string, files: StoredSession[]) {
    this.#folder = folder;
    const stored = readCacheFile(join(folder, "summaries"));
    this.#known = unlessFailing(() => stored && new Map(JSON.parse(stored.toString()))) ?? new Map();
    const present = new Set(files.map((file) => file.locator));
    for (const path of this.#known.keys()) {
      if (present.has(path) || statOf(path)) continue;
      this.#known.delete(path);
      this.#changed = true;
    }
  }

  get({ locator: path, stamp }: StoredSession): Known | undefined {
    const known = this.#known.get(path);
    return stamp && known?.stamp === stamp ? known : undefined;
  }

  set({ locator: path, stamp }: StoredSession, known: Known): void {
    if (!stamp) return;
    this.#known.set(path, { stamp, ...known });
    this.#changed = true;
  }

  save(): void {
    if (!this.#changed) return;
    writeCacheFile(join(this.#folder, "summaries"), Buffer.from(JSON.stringify([...this.#known])));
    sweepCache(this.#folder, new Set([...this.#known.keys()].map(filterName)));
    this.#changed = false;
  }
}
