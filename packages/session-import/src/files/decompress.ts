import { createReadStream } from "node:fs";
import { pipeline, type Transform } from "node:stream";
import zlib from "node:zlib";
import { SessionImportError } from "../errors.ts";
import { readHead } from "./file-system.ts";
import { isSkippable, ZSTD_MAGIC, zstdFrames } from "./zstd-frames.ts";

type Compression = "gzip" | "zstd";

const MAX_BYTES = 2 ** 31;
const KEPT_UNMEASURED = 128 << 20;

function compressionOf(head: Buffer): Compression | undefined {
  if (head[0] === 0x1f && head[1] === 0x8b) return "gzip";
  const magic = head.length >= 4 ? head.readUInt32LE(0) : 0;
  return magic === ZSTD_MAGIC || isSkippable(magic) ? "zstd" : undefined;
}

/** About the first `size` bytes that a file holds, whether or not it is compressed. */
export async function contentHead(path: string, size: number): Promise<Buffer> {
  const head = readHead(path, size);
  const compression = compressionOf(head);
  if (!compression) return head;
  const chunks: Buffer[] = [];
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
  const kept: Buffer[] = [];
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
  for await (const chunk of inflated(path, compression)) at += chunk.copy(whole, at);
  return whole.subarray(0, at);
}

async function* inflated(path: string, compression: Compression): AsyncGenerator<Buffer> {
  const create: ((options: { chunkSize: number }) => Transform) | undefined =
    compression === "gzip" ? zlib.createGunzip : Reflect.get(zlib, "createZstdDecompress");
  if (!create) {
    const advice = "Use Node 22.15 or newer, or unpack it with `zstd -d`.";
    throw new SessionImportError(
      "no-zstd",
      `${path} is compressed with zstd, which Node ${process.versions.node} cannot read. ${advice}`,
    );
  }
  try {
    for (const range of compression === "zstd" ? zstdFrames(path) : [{}])
      yield* pipeline(createReadStream(path, range), create({ chunkSize: 1 << 18 }), () => {});
  } catch (cause) {
    throw new SessionImportError("damaged-archive", `${path} is a damaged or incomplete ${compression} file`, {
      cause,
    });
  }
}
