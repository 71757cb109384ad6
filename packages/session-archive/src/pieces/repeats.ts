import { type Anchors, findAnchors, WINDOW_BYTES } from "./anchors.ts";

/** Leaves room for any offset in a piece. */
const BASE_BITS = 8;

/** `length` bytes at `start` of the new content are those at `offset` of a base. */
export interface Repeat {
  readonly start: number;
  readonly length: number;
  readonly base: number;
  readonly offset: number;
}

/**
 * The stretches of `content` that the bases hold too, in order and without overlap. They are as short as part of a line,
 * because some agents put a new id or time on each line that a fork copies.
 */
export function findRepeats(content: Uint8Array, anchors: Anchors, bases: readonly Uint8Array[]): Repeat[] {
  if (!bases.length) return [];
  const table = anchorTable(bases);
  const repeats: Repeat[] = [];
  let covered = 0;
  for (let anchor = 0; anchor < anchors.ends.length; anchor++) {
    const at = anchors.ends[anchor] as number;
    if (at <= covered) continue;
    const slot = table[(anchors.hashes[anchor] as number) & (table.length - 1)] as number;
    if (!slot) continue;
    const base = slot & (2 ** BASE_BITS - 1);
    const bytes = bases[base] as Uint8Array;
    const shift = (slot >>> BASE_BITS) - at;
    const first = Math.max(covered, 0 - shift);
    const last = Math.min(content.length, bytes.length - shift);
    let start = at;
    let end = at;
    while (start > first && content[start - 1] === bytes[start - 1 + shift]) start--;
    while (end < last && content[end] === bytes[end + shift]) end++;
    if (end - start < WINDOW_BYTES) continue;
    repeats.push({ start, length: end - start, base, offset: start + shift });
    covered = end;
  }
  return repeats;
}

/** Hashes of the anchors whose windows no repeat touches. */
export function hashesOutside({ ends, hashes }: Anchors, repeats: readonly Repeat[]): Int32Array {
  if (!repeats.length) return hashes;
  const outside = new Int32Array(hashes.length);
  let count = 0;
  let anchor = 0;
  for (const { start, length } of repeats) {
    for (; anchor < ends.length && (ends[anchor] as number) - WINDOW_BYTES < start + length; anchor++)
      if ((ends[anchor] as number) <= start) outside[count++] = hashes[anchor] as number;
  }
  outside.set(hashes.subarray(anchor), count);
  return outside.subarray(0, count + hashes.length - anchor);
}

/** A base is often one for several pieces in a row. Its anchors last as long as the reader keeps its bytes. */
const anchorsOfBases = new WeakMap<Uint8Array, Anchors>();

/**
 * A hash table in which the first anchor keeps its slot. One that is lost costs nothing: the next finds the repeat.
 * A slot has the anchor's end above the base's number, or zero.
 */
function anchorTable(bases: readonly Uint8Array[]): Int32Array {
  const total = bases.reduce((sum, { length }) => sum + length, 0);
  const table = new Int32Array(2 ** Math.ceil(Math.log2(total / 32 + 2)));
  const mask = table.length - 1;
  for (let base = bases.length - 1; base >= 0; base--) {
    const bytes = bases[base] as Uint8Array;
    const anchors = anchorsOfBases.get(bytes) ?? findAnchors(bytes);
    anchorsOfBases.set(bytes, anchors);
    const { ends, hashes } = anchors;
    // Backwards, so that filling a slot need not read it.
    for (let anchor = ends.length - 1; anchor >= 0; anchor--)
      table[(hashes[anchor] as number) & mask] = ((ends[anchor] as number) << BASE_BITS) | base;
  }
  return table;
}
