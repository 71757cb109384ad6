import type { Bytes } from "./source.ts";

const NEWLINE = 10;
/** A longer line is passed on unexamined, so that a file without line ends cannot fill memory. */
const MAX_LINE_BYTES = 128 << 20;

/** Holds back the bytes after the last line end. At the end they follow if they are whole JSON, and else `onTorn` hears. */
export async function* wholeLines(bytes: Bytes, onTorn: (length: number) => void): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (const chunk of bytes) {
    const end = heldBytes > MAX_LINE_BYTES ? chunk.length : chunk.lastIndexOf(NEWLINE) + 1;
    if (end) {
      yield* held;
      yield chunk.subarray(0, end);
      held = [];
      heldBytes = 0;
    }
    held.push(chunk.subarray(end));
    heldBytes += chunk.length - end;
  }
  if (isReadable(held)) yield* held;
  else onTorn(heldBytes);
}

/** How many lines of a `.jsonl` file are not JSON. A `.json` file counts as one line, and other files have none. */
export async function countUnreadable(name: string, read: () => Bytes): Promise<number> {
  if (!/\.jsonl?$/.test(name)) return 0;
  const separator = name.endsWith(".jsonl") ? NEWLINE : undefined;
  let unreadable = 0;
  let line: Uint8Array[] = [];
  let lineBytes = 0;
  const endLine = () => {
    if (lineBytes > MAX_LINE_BYTES || !isReadable(line)) unreadable++;
    line = [];
    lineBytes = 0;
  };
  for await (const chunk of read()) {
    for (let start = 0; start < chunk.length; ) {
      const found = separator ? chunk.indexOf(separator, start) : -1;
      const part = chunk.subarray(start, found < 0 ? undefined : found + 1);
      start += part.length;
      lineBytes += part.length;
      if (lineBytes <= MAX_LINE_BYTES) line.push(part);
      if (found >= 0) endLine();
    }
  }
  endLine();
  return unreadable;
}

function isReadable(line: readonly Uint8Array[]): boolean {
  // Trimming also takes a byte order mark.
  const text = Buffer.concat(line).toString().trim();
  try {
    return !text || typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}
