import { promisify } from "node:util";
import { brotliCompress, brotliDecompressSync, constants } from "node:zlib";
import type { BlobKind } from "./backends/backend.ts";
import { SessionArchiveError } from "./errors.ts";
import type { Names } from "./names.ts";

/** Stops a damaged or hostile blob from filling memory. A piece is about 4 MB, and a state far less. */
const MAX_CONTENT_BYTES = 256 << 20;

export function compress(content: Uint8Array): Promise<Buffer> {
  return promisify(brotliCompress)(content, {
    params: { [constants.BROTLI_PARAM_QUALITY]: 4, [constants.BROTLI_PARAM_SIZE_HINT]: content.length },
    // The default of 16 KB returns to the main thread for each step, and so waits for whatever runs there.
    chunkSize: Math.max(content.length >> 2, 1024),
  });
}

/** Unpacks a stored piece or state, checks it against its name, and parses it. */
export function unpack<T>(
  names: Names,
  kind: BlobKind,
  name: string,
  stored: Buffer | undefined,
  parse: (content: Buffer) => T,
): T {
  if (!stored) throw new SessionArchiveError("damaged", `${kind}/${name} is missing`);
  try {
    const content = brotliDecompressSync(stored, { maxOutputLength: MAX_CONTENT_BYTES });
    if (!names.matches(name, content)) throw new Error("The hash differs");
    return parse(content);
  } catch (cause) {
    throw new SessionArchiveError("damaged", `${kind}/${name} is damaged`, { cause });
  }
}
