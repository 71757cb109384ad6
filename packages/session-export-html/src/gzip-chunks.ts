import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type EntryNode, Session } from "@baton/session-format";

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

/** The nodes' lines as JSONL, and as a session, so that a line is read, and perhaps masked, only once. */
export function readChunk(source: Session, nodes: readonly EntryNode[]): { jsonl: Buffer; session: Session } {
  const lines = new Map(nodes.map((node) => [node, source.line(node)]));
  const jsonl = Buffer.allocUnsafe([...lines.values()].reduce((size, line) => size + line.length + 1, 0));
  let at = 0;
  for (const line of lines.values()) {
    jsonl.set(line, at);
    at += line.length;
    jsonl[at++] = 0x0a;
  }
  return {
    jsonl,
    session: new Session({ header: source.header, nodes, line: (node) => lines.get(node) as Uint8Array }),
  };
}

export function compress(bytes: Uint8Array, level: number): Promise<Buffer> {
  // With room for its output, zlib finishes in one trip to the thread pool instead of waiting for this busy thread.
  return promisify(gzip)(bytes, { level, chunkSize: 1024 + (bytes.length >> 1) });
}
