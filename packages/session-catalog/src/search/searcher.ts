import { decodeLine, type JsonObject, LineSplitter } from "@baton/session-format";
import { isSettled, stampOf, statOf } from "../files.ts";
import { lineBlocks } from "../line-blocks.ts";
import type { StoredFile } from "../stores.ts";
import { bitsOf, FilterBuilder, hasBit } from "./filter.ts";
import { askFilter, type Basis, saveFilter } from "./filter-store.ts";
import { Needle } from "./needle.ts";
import { searchableTexts } from "./searchable.ts";

/** Looks for one text in session after session. Filters and line patterns only skip work; parsed entries decide. */
export class Searcher {
  readonly #needle: Needle;
  readonly #bits: number[];
  readonly #cacheDir: string;
  readonly #signal: AbortSignal | undefined;

  constructor(text: string, cacheDir: string, signal?: AbortSignal) {
    this.#needle = new Needle(text);
    this.#bits = bitsOf(this.#needle.spelling);
    this.#cacheDir = cacheDir;
    this.#signal = signal;
  }

  async snippetIn(file: StoredFile, isPlain: boolean, title: string): Promise<string | undefined> {
    let snippet: string | undefined;
    try {
      // A text too short to set a bit has no use for a filter.
      const isUnfiltered = this.#bits.length === 0;
      const mayHold =
        isUnfiltered ||
        (askFilter(this.#cacheDir, file, this.#bits) ?? (isPlain ? await this.#filterBytes(file) : undefined));
      if (mayHold === undefined) snippet = await this.#searchAndFilter(file);
      else if (mayHold) snippet = await (isPlain ? this.#searchLines(file) : this.#searchEntries(file.path));
    } catch {
      // A file that cannot be read is no reason to miss the others.
      this.#signal?.throwIfAborted();
    }
    return snippet ?? this.#needle.snippetOf(title);
  }

  /** Builds a plain file's filter, and says whether it has the text's bits. */
  async #filterBytes(file: StoredFile): Promise<boolean> {
    const settled = isSettled(file.stats);
    const builder = new FilterBuilder(file.stats.size);
    for await (const block of lineBlocks(file.path, file.stats.size, this.#signal)) builder.add(block);
    const filter = builder.finish();
    if (settled) saveFilter(this.#cacheDir, file, [], filter);
    return this.#bits.every((bit) => hasBit(filter, bit));
  }

  /** Another agent's text is known only once it is imported, so one reading serves the search and the filter. */
  async #searchAndFilter(file: StoredFile): Promise<string | undefined> {
    let settled = isSettled(file.stats);
    const basis: Basis = [];
    const onPath = (path: string): void => {
      const stats = statOf(path);
      settled &&= isSettled(stats);
      basis.push([path, stampOf(stats)]);
    };
    const texts: string[] = [];
    for await (const entry of storedEntries(file.path, onPath))
      for (const text of searchableTexts(entry)) texts.push(text);
    const builder = new FilterBuilder(texts.reduce((size, text) => size + text.length, 0));
    let snippet: string | undefined;
    for (const text of texts) {
      builder.add(Buffer.from(text.replaceAll("\\", "\\\\")));
      snippet ??= this.#needle.snippetOf(text);
    }
    if (settled) saveFilter(this.#cacheDir, file, basis, builder.finish());
    return snippet;
  }

  /** Parses only the lines that could hold the text, and stops at the first that does. */
  async #searchLines({ path, stats }: StoredFile): Promise<string | undefined> {
    let snippet: string | undefined;
    let damaged = false;
    const splitter = new LineSplitter(({ bytes }) => {
      if (snippet !== undefined || damaged || !this.#needle.mayBeOn(bytes)) return;
      const record = decodeLine(bytes);
      if (typeof record?.type === "string") snippet = this.#needle.snippetOfEntry(record);
      else damaged = true;
    });
    for await (const block of lineBlocks(path, stats.size, this.#signal)) {
      splitter.push(block);
      if (snippet !== undefined || damaged) break;
    }
    splitter.end();
    return damaged ? this.#searchEntries(path) : snippet;
  }

  async #searchEntries(path: string): Promise<string | undefined> {
    for await (const entry of storedEntries(path)) {
      const snippet = this.#needle.snippetOfEntry(entry);
      if (snippet !== undefined) return snippet;
    }
    return undefined;
  }
}

async function* storedEntries(path: string, onPath?: (path: string) => void): AsyncGenerator<JsonObject> {
  const { readTranscript, NO_HEADER } = await import("../open/read-transcript.ts");
  const { session, close } = await readTranscript(path, { fallbackHeader: NO_HEADER }, { subagents: true, onPath });
  try {
    for (const node of session.nodes) yield session.record(node);
  } finally {
    close();
  }
}
