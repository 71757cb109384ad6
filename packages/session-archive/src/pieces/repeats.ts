import { type Anchors, findAnchors, WINDOW_BYTES } from "./anchors.ts";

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
  const { mask, baseAt, endAt } = anchorTable(bases);
  const repeats: Repeat[] = [];
  let covered = 0;
  for (let anchor = 0; anchor < anchors.ends.length; anchor++) {
    const at = anchors.ends[anchor] as number;
    const slot = (anchors.hashes[anchor] as number) & mask;
    if (at <= covered || !endAt[slot]) continue;
    const base = baseAt[slot] as number;
    const bytes = bases[base] as Uint8Array;
    const shift = (endAt[slot] as number) - at;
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
  let next = 0;
  const endOf = (repeat: Repeat | undefined) => (repeat ? repeat.start + repeat.length : Number.POSITIVE_INFINITY);
  return hashes.filter((_, anchor) => {
    const end = ends[anchor] as number;
    while (endOf(repeats[next]) <= end - WINDOW_BYTES) next++;
    return end <= (repeats[next]?.start ?? end);
  });
}

/** A hash table in which the first anchor keeps its slot. One that is lost costs nothing: the next finds the repeat. */
function anchorTable(bases: readonly Uint8Array[]): { mask: number; baseAt: Uint8Array; endAt: Uint32Array } {
  const total = bases.reduce((sum, { length }) => sum + length, 0);
  const mask = 2 ** Math.ceil(Math.log2(total / 16 + 2)) - 1;
  const baseAt = new Uint8Array(mask + 1);
  const endAt = new Uint32Array(mask + 1);
  bases.forEach((bytes, base) => {
    const { ends, hashes } = findAnchors(bytes);
    for (let anchor = 0; anchor < ends.length; anchor++) {
      const slot = (hashes[anchor] as number) & mask;
      if (endAt[slot]) continue;
      baseAt[slot] = base;
      endAt[slot] = ends[anchor] as number;
    }
  });
  return { mask, baseAt, endAt };
}
