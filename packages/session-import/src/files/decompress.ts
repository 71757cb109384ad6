import { createReadStream } from "node:fs";
import { readHead } from "@baton/session-store";
import { SessionImportError } from "../errors.ts";
import { type Compression, compressionOf, inflated } from "./compression.ts";

const MAX_BYTES = 2 ** 31;
const KEPT_UNMEASURED = 128 << 20;

/** About the first `size` bytes that a file holds, whether or not it is compressed. */
export async function contentHead(path: string, size: number): Promise<Buffer> {
  const head = readHead(path, size);
  const compression = compressionOf(head);
  if (!compression) return head;
  const chunks: Uint8Array[] = [];
  let left = size;
  for await (const chunk of inflated(createReadStream(path), compression, path)) {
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
  for await (const chunk of inflated(createReadStream(path), compression, path)) {
    size += chunk.length;
    if (size > MAX_BYTES)
      throw new SessionImportError("limit", `${path} is past the limit of 2 GB for decompressed input`);
    if (size <= KEPT_UNMEASURED) kept.push(chunk);
    else kept.length = 0;
  }
  if (size <= KEPT_UNMEASURED) return Buffer.concat(kept, size);
  const whole = Buffer.allocUnsafe(size);
  let at = 0;
  for await (const chunk of inflated(createReadStream(path), compression, path)) {
    whole.set(chunk.subarray(0, size - at), at);
    at = Math.min(at + chunk.length, size);
  }
  return whole.subarray(0, at);
}
