import { closeSync, openSync, readSync } from "node:fs";

const FIRST_BYTES = 32 << 10;
const BLOCK_BYTES = 1 << 20;
const BREATH_BYTES = 4 << 20;
/** The limit for one entry. A longer line is handed over in parts, for the parser to refuse. */
const LONGEST_LINE = 128 << 20;

let spare: Buffer | undefined;

/** A file's first `size` bytes in blocks of whole lines, small at first. A block is valid until the next is asked for. */
export async function* lineBlocks(path: string, size: number, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const fd = openSync(path, "r");
  const borrowed = spare ?? Buffer.allocUnsafe(BLOCK_BYTES);
  spare = undefined;
  try {
    let buffer = borrowed;
    let held = 0;
    let left = size;
    let sinceBreath = 0;
    for (let step = FIRST_BYTES; ; step = Math.min(step * 4, BREATH_BYTES)) {
      if (held === buffer.length) buffer = Buffer.concat([buffer], buffer.length * 2);
      const count = readSync(fd, buffer, held, Math.min(step, buffer.length - held, left), null);
      left -= count;
      const newline = buffer.subarray(held, held + count).lastIndexOf(0x0a);
      const end = count === 0 || held > LONGEST_LINE ? held + count : newline === -1 ? 0 : held + newline + 1;
      if (end > 0) yield buffer.subarray(0, end);
      if (count === 0) return;
      held += count - end;
      if (end > 0) buffer.copyWithin(0, end, end + held);
      sinceBreath += count;
      if (sinceBreath < BREATH_BYTES) continue;
      sinceBreath = 0;
      await new Promise(setImmediate);
      signal?.throwIfAborted();
    }
  } finally {
    spare = borrowed;
    closeSync(fd);
  }
}
