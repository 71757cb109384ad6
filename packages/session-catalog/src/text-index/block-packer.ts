import { crc32, deflateSync } from "node:zlib";
import { filterOf } from "../search/filter.ts";
import { type Block, KINDS, type Kind, type Passage, placeOf } from "./blocks.ts";

/** Characters at which a block is full. Small blocks rank better, and large ones compress better. */
const FULL_AT: Record<Kind, number> = {
  prompt: 500,
  commit: 500,
  reply: 2000,
  arguments: 16_000,
  output: 32_000,
  listing: 32_000,
  lookup: 32_000,
  private: 16_000,
};

/** Where each kind's blocks go on: the ordinal of the last one that was stored, and the settled passages in it. */
export type OpenBlocks = Partial<Record<Kind, { ordinal: number; passages: Passage[] }>>;

/** The same passages make the same blocks, whether they come at once or over many readings. */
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
    const filling = this.#filling.get(kind);
    if (!filling) return;
    filling.passages.push(passage);
    filling.size += passage[4].length;
    if (filling.size >= FULL_AT[kind]) this.#close(kind);
  }

  /** In the order of their ids, which is the one in which FTS5 takes rows without flushing. */
  finish(): Block[] {
    for (const kind of KINDS) this.#close(kind);
    return this.#blocks.sort((a, b) => a.place - b.place);
  }

  #close(kind: Kind): void {
    const { ordinal = 0, passages = [] } = this.#filling.get(kind) ?? {};
    if (!passages[0]) return;
    const json = Buffer.from(JSON.stringify(passages));
    this.#blocks.push({
      place: placeOf(kind, ordinal),
      first: passages[0][0],
      checksum: crc32(json),
      // A copy, because a view would take all of zlib's buffer with it to another thread.
      packed: new Uint8Array(deflateSync(json, { level: 1 })),
      filter: filterOf(passages.map((passage) => passage[4]).join("\n")),
    });
    this.#filling.set(kind, { ordinal: ordinal + 1, passages: [], size: 0 });
  }
}
