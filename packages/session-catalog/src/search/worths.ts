import { blockId, KINDS, type Kind, PLACES_PER_KIND, sessionOf } from "../text-index/blocks.ts";
import { type IndexedRow, textsOf } from "../text-index/indexed-rows.ts";

/** In place of a worth, for a row that has none of the blocks. */
export const NO_MATCH = -1;

interface Weigher {
  /**
   * What blocks, whose ids rise, are worth to each row. That grows with their number and with their share of the
   * session. An original and its copy do not add up.
   */
  weigh(blocks: number[], worth: Record<Kind, number>): Float64Array;
  /** Of all the rows. */
  blockCount: number;
}

/** It works on flat arrays, since a common word is in most blocks of most sessions. */
export function weigher(rows: IndexedRow[]): Weigher {
  const highestId = rows.reduce((most, row) => textsOf(row).reduce((max, { id }) => Math.max(max, id), most), 0);
  const rowOfSession = new Int32Array(highestId + 1).fill(-1);
  const sizes = new Int32Array(rowOfSession.length * KINDS.length);
  rows.forEach((indexed, row) => {
    for (const session of textsOf(indexed)) {
      rowOfSession[session.id] = row;
      sizes.set(session.sizes, session.id * KINDS.length);
    }
  });

  const weigh: Weigher["weigh"] = (blocks, worth) => {
    const worthOfKind = KINDS.map((kind) => worth[kind]);
    const worths = new Float64Array(rows.length).fill(NO_MATCH);
    for (let at = 0, sum = 0, last = -1; at < blocks.length; ) {
      const first = at;
      const session = sessionOf(blocks[at] as number);
      const kind = Math.floor(((blocks[at] as number) - blockId(session, 0)) / PLACES_PER_KIND);
      const end = blockId(session, (kind + 1) * PLACES_PER_KIND);
      while (at < blocks.length && (blocks[at] as number) < end) at++;
      const row = session <= highestId ? (rowOfSession[session] as number) : -1;
      if (row === -1) continue;
      const count = at - first;
      const share = count / (sizes[session * KINDS.length + kind] || count);
      sum =
        (session === last ? sum : 0) + (worthOfKind[kind] as number) * (0.5 + 0.25 * (1 - 1 / count) + 0.25 * share);
      last = session;
      worths[row] = Math.max(worths[row] as number, sum);
    }
    return worths;
  };
  return { weigh, blockCount: sizes.reduce((sum, size) => sum + size, 0) };
}
