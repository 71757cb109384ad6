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
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const ends = new Uint32Array(Math.ceil(bytes.length / MIN_GAP));
  const hashes = new Int32Array(ends.length);
  let count = 0;
  let rolling = 0;
  let earliest = WINDOW_BYTES;
  for (let end = 1; end <= bytes.length; end++) {
    rolling = ((rolling << 1) + (GEAR[bytes[end - 1] as number] as number)) | 0;
    if (rolling >>> 26 !== 0 || end < earliest) continue;
    let hash = 0;
    for (let at = end - WINDOW_BYTES; at < end; at += 4) hash = mix(hash ^ view.getInt32(at, true));
    ends[count] = end;
    hashes[count++] = hash;
    earliest = end + MIN_GAP;
  }
  return { ends: ends.subarray(0, count), hashes: hashes.subarray(0, count) };
}
