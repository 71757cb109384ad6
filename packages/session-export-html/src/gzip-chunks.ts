import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { EntryNode, Session } from "@baton/session-format";

const CHUNK_BYTES = 1 << 20;

/** Runs of whole entries, about a megabyte each. A larger entry has a chunk to itself. */
export function planChunks(nodes: readonly EntryNode[]): EntryNode[][] {
  const chunks: EntryNode[][] = [];
  let room = Number.NEGATIVE_INFINITY;
  for (const node of nodes) {
    if (node.size > room) {
      chunks.push([]);
      room = CHUNK_BYTES;
    }
    chunks.at(-1)?.push(node);
    room -= node.size;
  }
  return chunks;
}

export function compressEntries(session: Session, nodes: readonly EntryNode[], level: number): Promise<Buffer> {
  const newline = Uint8Array.of(0x0a);
  return compress(Buffer.concat(nodes.flatMap((node) => [session.line(node), newline])), level);
}

export function compress(bytes: Uint8Array, level: number): Promise<Buffer> {
  // With room for its output, zlib finishes in one trip to the thread pool instead of waiting for this busy thread.
  return promisify(gzip)(bytes, { level, chunkSize: 1024 + (bytes.length >> 1) });
}
