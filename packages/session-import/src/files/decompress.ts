import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import zlib from "node:zlib";
import { readHead } from "@baton/session-store";
import { SessionImportError } from "../errors.ts";

type Compression = "gzip" | "zstd";

const MAX_BYTES = 2 ** 31;
const ZSTD_MAGIC = 0xfd2fb528;
/** With any value in its last four bits. */
const SKIPPABLE_FRAME_MAGIC = 0x184d2a50;
/** The decoder gives all that a piece of input holds at once, which can be 32,768 times as much. */
const ZSTD_STEP_BYTES = 4 << 10;
const KEPT_UNMEASURED = 128 << 20;

function compressionOf(head: Buffer): Compression | undefined {
  if (head[0] === 0x1f && head[1] === 0x8b) return "gzip";
  const magic = head.length >= 4 ? head.readUInt32LE(0) : 0;
  return magic === ZSTD_MAGIC || magic >>> 4 === SKIPPABLE_FRAME_MAGIC >>> 4 ? "zstd" : undefined;
}

/** About the first `size` bytes that a file holds, whether or not it is compressed. */
export async function contentHead(path: string, size: number): Promise<Buffer> {
  const head = readHead(path, size);
  const compression = compressionOf(head);
  if (!compression) return head;
  const chunks: Uint8Array[] = [];
  let left = size;
  for await (const chunk of inflated(path, compression)) {
    chunks.push(chunk);
    left -= chunk.length;
    if (left <= 0) break;
  }
  return Buffer.concat(chunks);
}

/** All that a compressed file holds. Undefined for a plain file. */
export async function unpacked(path: string): Promise<Buffer | undefined> {
  const compression = compressionOf(readHead(path, 4));
  return compression && decompress(path, compression);
}

/** A large file is measured before it is kept, so one past the limit is refused without filling the memory. */
async function decompress(path: string, compression: Compression): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of inflated(path, compression)) {
    size += chunk.length;
    if (size > MAX_BYTES)
      throw new SessionImportError("limit", `${path} is past the limit of 2 GB for decompressed input`);
    if (size <= KEPT_UNMEASURED) kept.push(chunk);
    else kept.length = 0;
  }
  if (size <= KEPT_UNMEASURED) return Buffer.concat(kept, size);
  const whole = Buffer.allocUnsafe(size);
  let at = 0;
  for await (const chunk of inflated(path, compression)) {
    whole.set(chunk.subarray(0, size - at), at);
    at = Math.min(at + chunk.length, size);
  }
  return whole.subarray(0, at);
}

async function* inflated(path: string, compression: Compression): AsyncGenerator<Uint8Array> {
  try {
    if (compression === "zstd") yield* unzstd(path);
    else yield* pipeline(createReadStream(path), zlib.createGunzip({ chunkSize: 1 << 18 }), () => {});
  } catch (cause) {
    throw new SessionImportError("damaged-archive", `${path} is a damaged or incomplete ${compression} file`, {
      cause,
    });
  }
}

/** Node has zstd only from 22.15, and its decoder stops without a word after the first frame and at a cut. */
async function* unzstd(path: string): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const blocks: Uint8Array[] = [];
  const decoder = new Decompress((block) => blocks.push(block));
  for await (const chunk of createReadStream(path)) {
    for (let at = 0; at < chunk.length; at += ZSTD_STEP_BYTES) {
      decoder.push(chunk.subarray(at, at + ZSTD_STEP_BYTES));
      yield* blocks.splice(0);
    }
  }
  decoder.push(new Uint8Array(), true);
  yield* blocks;
}
