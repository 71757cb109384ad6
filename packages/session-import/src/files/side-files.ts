import { type FileBytes, openBytes, statOf } from "@baton/session-store";
import type { OpenOptions } from "../adapter.ts";
import type { Chunks, SubagentFile } from "../reader-input.ts";
import { unpacked } from "./decompress.ts";

const SLICE_BYTES = 1 << 20;

/** Bytes that are in memory, in slices, so that a reader can let go of one before it takes the next. */
export function chunksIn(bytes: Uint8Array): Chunks {
  const count = Math.ceil(bytes.length / SLICE_BYTES);
  const slices = Array.from({ length: count }, (_, at) => bytes.subarray(at * SLICE_BYTES, (at + 1) * SLICE_BYTES));
  return Object.assign(slices, { reread: (offset: number, size: number) => bytes.subarray(offset, offset + size) });
}

/** The files beside a transcript that its entries are read from. There can be thousands, so one is open at a time. */
export class SideFiles {
  readonly #onPath: OpenOptions["onPath"];
  #open: { path: string; bytes: FileBytes } | undefined;

  constructor({ onPath }: OpenOptions) {
    this.#onPath = onPath;
  }

  /** Undefined if the path is no file. */
  chunks(path: string): Chunks | undefined {
    this.#onPath?.(path);
    if (!statOf(path)?.isFile()) return undefined;
    let inMemory: Chunks | undefined;
    async function* read(): AsyncGenerator<Uint8Array> {
      const bytes = await unpacked(path);
      inMemory = bytes && chunksIn(bytes);
      const file = inMemory ? undefined : openBytes(path);
      try {
        yield* inMemory ?? file?.chunks() ?? [];
      } finally {
        file?.close();
      }
    }
    const reread = (offset: number, size: number): Uint8Array =>
      inMemory?.reread?.(offset, size) ?? this.#bytesOf(path).read(offset, size);
    return Object.assign(read(), { reread });
  }

  /** Those of the pairs of a subagent's id and its path that are there to read. */
  *subagents(found: (readonly [id: string, path: string])[]): Generator<SubagentFile> {
    for (const [agentId, path] of found) {
      const chunks = this.chunks(path);
      if (chunks) yield { agentId, chunks };
    }
  }

  close(): void {
    this.#open?.bytes.close();
    this.#open = undefined;
  }

  #bytesOf(path: string): FileBytes {
    if (this.#open?.path !== path) this.close();
    this.#open ??= { path, bytes: openBytes(path) };
    return this.#open.bytes;
  }
}
