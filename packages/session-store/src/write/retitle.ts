import { decodeLine, encodeLine, type SessionHeader } from "@baton/session-format";
import { realPath } from "../layout/paths.ts";
import { type FileBytes, openBytes } from "../read/file-bytes.ts";
import { assertUnchanged } from "./rewrite.ts";
import { writeWholeFileSync } from "./staged-file.ts";

const PIECE_BYTES = 1 << 20;

/** Changes the name in a locked file's header, in one step. Every byte after the header stays as it is. */
export function retitle(path: string, { title, titleEntryId }: SessionHeader): void {
  const bytes = openBytes(realPath(path));
  try {
    const head = bytes.read(0, Math.min(bytes.stats.size, PIECE_BYTES));
    const end = head.indexOf(0x0a);
    const header = end === -1 ? undefined : decodeLine(head.subarray(0, end));
    if (header?.type !== "session") return;
    writeWholeFileSync(bytes.path, pieces(encodeLine({ ...header, title, titleEntryId }), bytes, end), (replace) => {
      assertUnchanged(bytes.path, bytes.stats);
      // Windows replaces no file that is open.
      bytes.close();
      replace();
    });
  } finally {
    bytes.close();
  }
}

function* pieces(first: Uint8Array, bytes: FileBytes, start: number): Generator<Uint8Array> {
  yield first;
  const { size } = bytes.stats;
  for (let at = start; at < size; at += PIECE_BYTES) yield bytes.read(at, Math.min(PIECE_BYTES, size - at));
}
