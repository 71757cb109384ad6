import { dirname, join } from "node:path";
import { type FileBytes, openBytes, statOf } from "@baton/session-store";
import { problemAt } from "../problem.ts";
import type { Chunks, SubagentFile } from "../reader-input.ts";
import type { OpenOptions } from "../source.ts";
import { unpacked } from "./decompress.ts";
import { isPlainName, stemOf } from "./file-system.ts";
import { filesUnder, transcriptsAmong } from "./walk.ts";

const SLICE_BYTES = 1 << 20;

/** Bytes that are in memory, in slices, so that a reader can let go of one before it takes the next. */
export function chunksIn(bytes: Uint8Array): Chunks {
  const count = Math.ceil(bytes.length / SLICE_BYTES);
  const slices = Array.from({ length: count }, (_, at) => bytes.subarray(at * SLICE_BYTES, (at + 1) * SLICE_BYTES));
  return Object.assign(slices, { reread: (offset: number, size: number) => bytes.subarray(offset, offset + size) });
}

/** The files beside a transcript that its entries are read from. There can be thousands, so one is open at a time. */
export class SideFiles {
  readonly #options: OpenOptions;
  #open: { path: string; bytes: FileBytes } | undefined;

  constructor(options: OpenOptions) {
    this.#options = options;
  }

  /** The transcripts in a folder and under it, by name. */
  transcriptsUnder(folder: string): string[] {
    const { onPath: onFolder, onProblem } = this.#options;
    return transcriptsAmong(filesUnder(folder, { onFolder, onProblem })).sort();
  }

  /** The transcripts in the folder that is named after a session, each with its name: xcsh's and oh-my-pi's subagents. */
  amongArtifacts(path: string): [name: string, path: string][] {
    const folder = join(dirname(path), stemOf(path));
    if (!isPlainName(stemOf(path).replaceAll(".", "")) || statOf(folder)?.isFile()) return [];
    return this.transcriptsUnder(folder).map((file) => [stemOf(file), file]);
  }

  /** Undefined if the path is no file. */
  chunks(path: string): Chunks | undefined {
    const { onPath, onProblem } = this.#options;
    onPath?.(path);
    if (!statOf(path)?.isFile()) return undefined;
    let inMemory: Chunks | undefined;
    async function* read(): AsyncGenerator<Uint8Array> {
      const bytes = await unpacked(path).catch((error) => {
        onProblem?.(problemAt(path, error));
        throw error;
      });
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
