import { dirname, join } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import { readCacheFile, sweepCache, writeCacheFile } from "./cache-file.ts";
import { stampOf } from "./files.ts";
import type { CatalogSource, Summary } from "./row.ts";
import type { StoredSession } from "./stores.ts";

/** What a file's first bytes say: enough to tell that it is not the one wanted. */
export type SessionStart = Pick<Summary, "id" | "cwd">;

export interface Reading {
  /** Absent for a file that is not listed, such as a subagent's. */
  summary?: Summary;
  /** In place of `summary`, for a subagent's own file. */
  subagent?: Summary;
  /** Absent for a native file. */
  source?: CatalogSource;
  /** Why none of it could be read, if that is so. */
  failure?: string;
  firstEntryId?: string;
  /** The time of the last entry that has one. */
  lastEntryAt?: number;
  resume?: Resume;
}

/** What it takes to go on with a reading when its session has grown. */
export interface Resume {
  bookmark: string;
  /** Those of the `StoredSession` that was read. */
  readers: string;
  /** How many entries, and how many messages, come before those that will be given again. */
  entries: number;
  messages: number;
  /** Whether the title is the first real prompt, which no later entry but a name can replace. */
  titledByPrompt: boolean;
}

export interface Known {
  start?: SessionStart;
  reading?: Reading;
}

type KnownFiles = Map<string, Known & { stamp?: string }>;

/** The cache's file as this process last read or wrote it, which a server then need not parse for each scan. */
let lastSeen: { stamp: string; known: KnownFiles } | undefined;

/** What is known of each file, for as long as its stamp stays the same. */
export class SummaryCache {
  readonly #path: string;
  readonly #known: KnownFiles;
  #changed = false;

  constructor(folder: string) {
    this.#path = join(folder, "summaries");
    const stamp = stampOf(statOf(this.#path));
    if (!stamp || stamp !== lastSeen?.stamp) {
      const stored = readCacheFile(this.#path);
      lastSeen = { stamp, known: unlessFailing(() => stored && new Map(JSON.parse(stored.toString()))) ?? new Map() };
    }
    this.#known = lastSeen.known;
  }

  /** Says whether there was any. */
  removeWhere(isGone: (locator: string) => boolean): boolean {
    const { size } = this.#known;
    for (const locator of this.#known.keys()) if (isGone(locator)) this.#known.delete(locator);
    this.#changed ||= this.#known.size < size;
    return this.#known.size < size;
  }

  /** What was read of the session before it last changed. */
  earlierReading({ locator }: StoredSession): Reading | undefined {
    return this.#known.get(locator)?.reading;
  }

  get({ locator: path, stamp }: StoredSession): Known | undefined {
    const known = this.#known.get(path);
    return stamp && known?.stamp === stamp ? known : undefined;
  }

  set({ locator: path, stamp }: StoredSession, known: Known): void {
    this.#known.set(path, { stamp, ...known });
    this.#changed = true;
  }

  save(): void {
    if (!this.#changed) return;
    writeCacheFile(this.#path, Buffer.from(JSON.stringify([...this.#known])));
    lastSeen = { stamp: stampOf(statOf(this.#path)), known: this.#known };
    sweepCache(dirname(this.#path));
    this.#changed = false;
  }
}
