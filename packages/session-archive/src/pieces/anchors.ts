/** Places that the bytes before them single out, so the same text has the same anchors wherever it stands. */
export interface Anchors {
  /** Where each anchor's window ends. */
  readonly ends: Uint32Array;
  /** A hash of each window. */
  readonly hashes: Int32Array;
}

export const WINDOW_BYTES = 64;
const MIN_GAP = 16;

// Hashes of anchors are stored as hints. Changing how they are made loses nothing, but old pieces are no longer found.
const GEAR = Int32Array.from({ length: 256 }, (_, byte) => mix(mix(byte + 1)));

function mix(value: number): number {
  const product = Math.imul(value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** About one anchor in 64 bytes: wherever the top six bits of a rolling hash are zero. */
export function findAnchors(bytes: Uint8Array): Anchors {
  const ends = anchorEnds(bytes, GEAR);
  return { ends, hashes: windowHashes(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), ends) };
}

// Every byte of a backup passes through these two. Each is one loop over its arguments, which the compiler does best.

let scratch = new Uint32Array(0);

function anchorEnds(bytes: Uint8Array, gear: Int32Array): Uint32Array {
  const { length } = bytes;
  if (scratch.length < length / MIN_GAP) scratch = new Uint32Array(Math.ceil(length / MIN_GAP));
  const ends = scratch;
  let count = 0;
  let rolling = 0;
  let earliest = WINDOW_BYTES;
  for (let at = 0; at < length; ) {
    rolling = ((rolling << 1) + (gear[bytes[at++] as number] as number)) | 0;
    if (rolling >>> 26 !== 0 || at < earliest) continue;
    ends[count++] = at;
    earliest = at + MIN_GAP;
  }
  return ends.slice(0, count);
}

function windowHashes(view: DataView, ends: Uint32Array): Int32Array {
  const hashes = new Int32Array(ends.length);
  for (let anchor = 0; anchor < ends.length; anchor++) {
    const end = (ends[anchor] as number) | 0;
    let hash = 0;
    for (let at = end - WINDOW_BYTES; at < end; at += 4) hash = mix(hash ^ view.getInt32(at, true));
    hashes[anchor] = hash;
  }
  return hashes;
}
