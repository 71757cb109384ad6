import { closeSync, fstatSync, openSync, readSync } from "node:fs";

export const ZSTD_MAGIC = 0xfd2fb528;
/** With any value in its last four bits. */
const SKIPPABLE_MAGIC = 0x184d2a50;
const RUN_BLOCK = 1;

export const isSkippable = (magic: number): boolean => magic >>> 4 === SKIPPABLE_MAGIC >>> 4;

/**
 * Where each frame of a zstd file lies (RFC 8878), both ends included. Throws if one is cut short. Node's decoder stops
 * without a word both after the first frame and at a cut, which would lose the rest of a session unnoticed.
 */
export function zstdFrames(path: string): { start: number; end: number }[] {
  const fd = openSync(path, "r");
  try {
    const { size } = fstatSync(fd);
    const field = Buffer.alloc(4);
    const numberAt = (at: number, bytes: number): number =>
      field.subarray(0, readSync(fd, field, 0, bytes, at)).readUIntLE(0, bytes);
    const frames = [];
    for (let at = 0; at < size; ) {
      const start = at;
      const magic = numberAt(at, 4);
      if (isSkippable(magic)) {
        at += 8 + numberAt(at + 4, 4);
        continue;
      }
      const flags = numberAt(at + 4, 1);
      at += headerBytes(flags);
      for (let isLast = false; !isLast; ) {
        const block = numberAt(at, 3);
        isLast = (block & 1) === 1;
        at += 3 + (((block >>> 1) & 3) === RUN_BLOCK ? 1 : block >>> 3);
        if (magic !== ZSTD_MAGIC || at > size) throw new RangeError(`No whole frame at byte ${start}`);
      }
      // The checksum, if there is one.
      at += flags & 4;
      frames.push({ start, end: at - 1 });
    }
    return frames;
  } finally {
    closeSync(fd);
  }
}

function headerBytes(flags: number): number {
  const isSingleSegment = (flags & 0x20) !== 0;
  const dictionaryId = [0, 1, 2, 4][flags & 3] as number;
  const contentSize = [isSingleSegment ? 1 : 0, 2, 4, 8][flags >>> 6] as number;
  return 5 + (isSingleSegment ? 0 : 1) + dictionaryId + contentSize;
}
