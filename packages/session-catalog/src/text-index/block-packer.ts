import { filterOf } from "../search/filter.ts";
import { indexedWords, uncoloured } from "../search/tokens.ts";
import { type Block, KINDS, type Kind, type Passage, pack, placeOf } from "./blocks.ts";
import { distinctRuns } from "./distinct-runs.ts";
import { spellingsIn } from "./words.ts";

/** Characters at which a block is full. Small blocks rank better, and large ones compress better. */
const FULL_AT: Record<Kind, number> = {
  said: 4000,
  arguments: 32_000,
  failure: 16_000,
  output: 48_000,
  file: 64_000,
  listing: 32_000,
  lookup: 32_000,
  private: 16_000,
};

/** Where each kind's blocks go on: the ordinal of the last one that was stored, and the settled passages in it. */
export type OpenBlocks = Partial<Record<Kind, { ordinal: number; passages: Passage[] }>>;

/**
 * A block of the conversation is a turn, or a part of a long one. The same passages make the same blocks, whether they
 * come at once or over many readings.
 */
export class BlockPacker {
  readonly #blocks: Block[] = [];
  readonly #filling = new Map<Kind, { ordinal: number; passages: Passage[]; size: number }>();

  constructor(open: OpenBlocks) {
    for (const kind of KINDS) {
      this.#filling.set(kind, { ordinal: open[kind]?.ordinal ?? 0, passages: [], size: 0 });
      for (const passage of open[kind]?.passages ?? []) this.add(kind, passage);
    }
  }

  add(kind: Kind, passage: Passage): void {
    if (passage.part === "prompt" && this.#filling.get(kind)?.passages.at(-1)?.part !== "prompt") this.#close(kind);
    const filling = this.#filling.get(kind);
    if (!filling) return;
    filling.passages.push(passage);
    filling.size += passage.text.length;
    if (filling.size >= FULL_AT[kind]) this.#close(kind);
  }

  /** In the order of their ids, which is the one in which FTS5 takes rows without flushing. */
  finish(): Block[] {
    for (const kind of KINDS) this.#close(kind);
    return this.#blocks.sort((a, b) => a.place - b.place);
  }

  #close(kind: Kind): void {
    const { ordinal = 0, passages = [] } = this.#filling.get(kind) ?? {};
    const [first, last] = [passages[0], passages.at(-1)];
    if (!first || !last) return;
    const texts = passages.map(({ text }) => text).join("\n");
    const runs = distinctRuns(texts, kind === "file");
    const words =
      kind === "lookup" ? "" : indexedWords(texts.includes("\x1b") ? distinctRuns(uncoloured(texts)) : runs);
    this.#blocks.push({
      ...pack(passages, texts),
      place: placeOf(kind, ordinal),
      first: first.position,
      last: last.position,
      filter: filterOf(runs),
      words: kind === "said" ? `${words} ${spellingsIn(words)}` : words,
    });
    this.#filling.set(kind, { ordinal: ordinal + 1, passages: [], size: 0 });
  }
}
