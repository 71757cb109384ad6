import type { StoredSession } from "../stores.ts";
import type { WorkerPool } from "../work/worker-pool.ts";
import { bitsOf } from "./filter.ts";
import { askFilter } from "./filter-store.ts";
import { Needle } from "./needle.ts";

/** Looks for one text in session after session. A filter only skips work; the session's entries decide. */
export class Searcher {
  readonly #text: string;
  readonly #needle: Needle;
  readonly #bits: number[];
  readonly #cacheDir: string;

  constructor(text: string, cacheDir: string) {
    this.#text = text;
    this.#needle = new Needle(text);
    this.#bits = bitsOf(this.#needle.spelling);
    this.#cacheDir = cacheDir;
  }

  async snippetIn(file: StoredSession, isPlain: boolean, title: string, pool: WorkerPool): Promise<string | undefined> {
    const bits = this.#bits;
    const cacheDir = this.#cacheDir;
    // A text too short to set a bit has no use for a filter.
    const mayHold = bits.length === 0 || askFilter(cacheDir, file, bits);
    if (mayHold === false) return this.#needle.snippetOf(title);
    const search = { text: this.#text, file, isPlain, unfiltered: mayHold ? undefined : { bits, cacheDir } };
    return (await pool.run({ kind: "search", ...search }, file.size)) ?? this.#needle.snippetOf(title);
  }
}
