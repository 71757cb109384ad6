import { pipeline } from "node:stream";
import zlib from "node:zlib";
import { SessionImportError } from "../errors.ts";

export type Compression = "gzip" | "zstd";
type Bytes = AsyncIterable<Uint8Array>;

const MAGIC_BYTES = 4;
const ZSTD_MAGIC = 0xfd2fb528;
/** With any value in its last four bits. */
const SKIPPABLE_FRAME_MAGIC = 0x184d2a50;
/** The decoder gives all that a piece of input holds at once, which can be 32,768 times as much. */
const ZSTD_STEP_BYTES = 4 << 10;
const ZSTD_BLOCK_BYTES = 128 << 10;
/** The magic number, no flags, and a window of one block. */
const ZSTD_HEADER = [0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38];

export function compressionOf(head: Buffer): Compression | undefined {
  if (head[0] === 0x1f && head[1] === 0x8b) return "gzip";
  const magic = head.length >= MAGIC_BYTES ? head.readUInt32LE(0) : 0;
  return magic === ZSTD_MAGIC || magic >>> 4 === SKIPPABLE_FRAME_MAGIC >>> 4 ? "zstd" : undefined;
}

/** What some stored bytes hold, whether or not they are compressed. `name` is for errors. */
export async function contentOf(
  stored: Bytes | Iterable<Uint8Array>,
  name: string,
): Promise<{ compression?: Compression; head: Buffer; content: Bytes }> {
  const rest = (async function* () {
    yield* stored;
  })();
  let head = Buffer.alloc(0);
  while (head.length < MAGIC_BYTES) {
    const { done, value } = await rest.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* whole(): Bytes {
    try {
      yield head;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  const compression = compressionOf(head);
  return { compression, head, content: compression ? inflated(whole(), compression, name) : whole() };
}

export async function* inflated(stored: Bytes, compression: Compression, name: string): AsyncGenerator<Uint8Array> {
  try {
    if (compression === "zstd") yield* unzstd(stored);
    else yield* pipeline(stored, zlib.createGunzip({ chunkSize: 1 << 18 }), () => {});
  } catch (cause) {
    throw new SessionImportError("damaged-archive", `${name} is a damaged or incomplete ${compression} file`, {
      cause,
    });
  }
}

/** The bytes to store for `content`. */
export function packed(content: Bytes, compression: Compression | undefined): Bytes {
  if (compression === "zstd") return zstdFrame(content);
  return compression ? pipeline(content, zlib.createGzip(), () => {}) : content;
}

/** Node has zstd only from 22.15, and its decoder stops without a word after the first frame and at a cut. */
async function* unzstd(stored: Bytes): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const blocks: Uint8Array[] = [];
  const decoder = new Decompress((block) => blocks.push(block));
  for await (const chunk of stored) {
    for (let at = 0; at < chunk.length; at += ZSTD_STEP_BYTES) {
      decoder.push(chunk.subarray(at, at + ZSTD_STEP_BYTES));
      yield* blocks.splice(0);
    }
  }
  decoder.push(new Uint8Array(), true);
  yield* blocks;
}

/** With no encoder at hand the blocks are stored as they are, which every zstd reader takes. */
async function* zstdFrame(content: Bytes): Bytes {
  const blockHeader = (size: number, isLast: boolean): Buffer => {
    const header = Buffer.alloc(3);
    header.writeUIntLE((size << 3) | Number(isLast), 0, header.length);
    return header;
  };
  yield Buffer.from(ZSTD_HEADER);
  for await (const chunk of content) {
    for (let at = 0; at < chunk.length; at += ZSTD_BLOCK_BYTES) {
      const block = chunk.subarray(at, at + ZSTD_BLOCK_BYTES);
      yield* [blockHeader(block.length, false), block];
    }
  }
  yield blockHeader(0, true);
}
