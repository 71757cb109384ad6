import { createHash } from "node:crypto";
import type { Bytes } from "./backup/source.ts";

/** The SHA-256 of the first `size` bytes, or undefined if there are fewer. */
export async function hashPrefix(bytes: Bytes, size: number): Promise<string | undefined> {
  const hash = createHash("sha256");
  let left = size;
  for await (const chunk of bytes) {
    hash.update(chunk.subarray(0, left));
    left -= Math.min(left, chunk.length);
    if (!left) break;
  }
  return left ? undefined : hash.digest("hex");
}
