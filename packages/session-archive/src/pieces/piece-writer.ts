import type { Names, SessionKey } from "../names.ts";
import type { Outbox } from "../outbox.ts";
import type { PieceRecord } from "../states/state-record.ts";
import { type Anchors, findAnchors } from "./anchors.ts";
import { chooseHints, HintIndex } from "./hints.ts";
import { makePiece, serializePiece } from "./piece.ts";
import type { PieceReader } from "./piece-reader.ts";
import { findRepeats, hashesOutside, type Repeat } from "./repeats.ts";

/** Each base is one more piece whose loss would matter. It must give an eighth of either side, or the larger amount. */
const BYTES_FROM_BASE = { tooFew: 512, enough: 256 << 10 };

/** Turns content into a piece that holds only what no similar piece does. */
export class PieceWriter {
  readonly #names: Names;
  readonly #reader: PieceReader;
  readonly #outbox: Outbox;
  readonly #index = new HintIndex();

  constructor(names: Names, reader: PieceReader, outbox: Outbox, stored: Iterable<PieceRecord>) {
    this.#names = names;
    this.#reader = reader;
    this.#outbox = outbox;
    for (const piece of stored) this.#index.add(piece);
  }

  async write(key: SessionKey, content: Buffer): Promise<PieceRecord> {
    const anchors = findAnchors(content);
    // A base is read, and so checked, before anything is built on it.
    const bases = new Map<string, Buffer>();
    for (const name of this.#index.similarTo(anchors, content.length)) {
      const base = await this.#reader.pieceIfIntact(name);
      if (base) bases.set(name, base.own);
    }
    const repeats = worthwhileRepeats(content, anchors, [...bases.values()]);
    const piece = makePiece(key, content, repeats, [...bases.keys()]);
    const serialized = serializePiece(piece);
    const record: PieceRecord = {
      name: `${this.#names.sessionTag(key)}-${this.#names.contentHash(serialized)}`,
      bases: [...piece.bases],
      own: piece.own.length,
      hints: chooseHints(hashesOutside(anchors, repeats)),
    };
    this.#reader.remember(record.name, { ...piece, own: serialized.subarray(serialized.length - record.own) });
    this.#index.add(record);
    await this.#outbox.add("pieces", record.name, serialized);
    return record;
  }
}

function worthwhileRepeats(content: Buffer, anchors: Anchors, bases: readonly Buffer[]): Repeat[] {
  const repeats = findRepeats(content, anchors, bases);
  const given = bases.map(() => 0);
  for (const { base, length } of repeats) given[base] = (given[base] as number) + length;
  const { tooFew, enough } = BYTES_FROM_BASE;
  const needed = bases.map(({ length }) => Math.max(tooFew, Math.min(enough, length / 8, content.length / 8)));
  return repeats.filter(({ base }) => (given[base] as number) >= (needed[base] as number));
}
