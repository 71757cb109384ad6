import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type EntryNode, Session } from "@baton/session-format";
import { BLOCK_END, type BlockKind, blockStart } from "./page-markers.ts";

const CHUNK_BYTES = 1 << 20;
/** With room for newlines, and for lines that migration or masking made longer. */
const BUFFER_BYTES = CHUNK_BYTES * 1.25;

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

export interface PackedChunk {
  /** The chunk's entries, so that a line is read, and perhaps masked, only once. */
  session: Session;
  block: Promise<Buffer>;
}

/** Compresses chunks on the thread pool. It reuses its buffers: fresh ones pile up faster than they are collected. */
export class ChunkPacker {
  readonly #source: Session;
  readonly #level: number;
  readonly #spare: Buffer[] = [];

  constructor(source: Session, level: number) {
    this.#source = source;
    this.#level = level;
  }

  pack(nodes: readonly EntryNode[]): PackedChunk {
    const lines = new Map<EntryNode, Uint8Array>();
    let size = 0;
    for (const node of nodes) {
      const line = this.#source.line(node);
      lines.set(node, line);
      size += line.length + 1;
    }
    const usual = size <= BUFFER_BYTES;
    const buffer = usual ? (this.#spare.pop() ?? Buffer.allocUnsafe(BUFFER_BYTES)) : Buffer.allocUnsafe(size);
    let at = 0;
    for (const line of lines.values()) {
      buffer.set(line, at);
      at += line.length;
      buffer[at++] = 0x0a;
    }
    return {
      session: new Session({ header: this.#source.header, nodes, line: (node) => lines.get(node) as Uint8Array }),
      block: packBlock("entries", buffer.subarray(0, size), this.#level).finally(
        () => usual && this.#spare.push(buffer),
      ),
    };
  }
}

/** The element that carries `bytes` in the page. */
export async function packBlock(kind: BlockKind, bytes: Uint8Array, level: number): Promise<Buffer> {
  // With room for its output, zlib finishes in one trip to the thread pool instead of waiting for this busy thread.
  const gzipped = await promisify(gzip)(bytes, { level, chunkSize: 1024 + (bytes.length >> 1) });
  const pieces = [blockStart(kind), gzipped.toString("base64"), `${BLOCK_END}\n`];
  const block = Buffer.allocUnsafeSlow(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((at, piece) => at + block.write(piece, at, "latin1"), 0);
  return block;
}
