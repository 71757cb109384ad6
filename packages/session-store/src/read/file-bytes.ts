import { closeSync, fstatSync, openSync, read, readSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { readFailure, SessionStoreError } from "../errors.ts";

const CHUNK_BYTES = 1 << 20;
const readAsync = promisify(read);

export function openBytes(path: string): FileBytes {
  try {
    return new FileBytes(resolve(path));
  } catch (error) {
    throw readFailure(resolve(path), error);
  }
}

/** A file held open for reading. It keeps giving the bytes it had, even if its name is given to another file. */
export class FileBytes {
  readonly path: string;
  readonly stats: Stats;
  #fd: number | undefined;
  #window = Buffer.alloc(0);
  #windowStart = 0;

  constructor(path: string) {
    // Checked before opening, which would wait forever on a named pipe.
    const stats = statSync(path);
    if (!stats.isFile()) {
      const kind = stats.isDirectory() ? "a folder" : "a pipe or device";
      throw new SessionStoreError("not-a-file", `${path} is ${kind}, not a session file`, { path });
    }
    this.path = path;
    this.#fd = openSync(path, "r");
    this.stats = fstatSync(this.#fd);
  }

  /** The file as it was when opened. Each chunk is valid until the next is asked for, which is read meanwhile. */
  async *chunks(start = 0): AsyncGenerator<Buffer> {
    const { size } = this.stats;
    const buffers: Buffer[] = [];
    let turn = 0;
    const readFrom = async (at: number): Promise<Buffer | undefined> => {
      if (at >= size) return undefined;
      turn = 1 - turn;
      buffers[turn] ??= Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
      const buffer = (buffers[turn] as Buffer).subarray(0, size - at);
      const { bytesRead } = await readAsync(this.#open(), buffer, 0, buffer.length, at);
      if (bytesRead === 0) throw this.#shrunk();
      return buffer.subarray(0, bytesRead);
    };
    let at = start;
    let next = readFrom(at);
    for (let chunk = await next; chunk; chunk = await next) {
      at += chunk.length;
      next = readFrom(at);
      const settled = next.catch(() => {});
      try {
        yield chunk;
      } finally {
        // A caller that stops early closes the file next, which must not happen under a running read.
        await settled;
      }
    }
  }

  read(offset: number, size: number): Buffer {
    const fd = this.#open();
    const windowEnd = this.#windowStart + this.#window.length;
    if (offset < this.#windowStart || offset + size > windowEnd) {
      // Reading ahead pays only while the caller moves forward through the file.
      const forward = offset >= this.#windowStart && offset <= windowEnd + 1024;
      const ahead = forward ? Math.min(this.#window.length * 4, CHUNK_BYTES) : 0;
      // A new buffer each time, since callers may keep the lines they were given.
      const window = Buffer.allocUnsafe(Math.min(Math.max(size, ahead), this.stats.size - offset));
      if (readSync(fd, window, 0, window.length, offset) < window.length) throw this.#shrunk();
      this.#window = window;
      this.#windowStart = offset;
    }
    return this.#window.subarray(offset - this.#windowStart, offset - this.#windowStart + size);
  }

  /** Closes the file while `move` runs, and goes on reading at the path that it returns, which has the same bytes. */
  whileClosed(move: () => string): void {
    this.close();
    let path = this.path;
    try {
      path = move();
    } finally {
      this.#fd = openSync(path, "r");
    }
  }

  close(): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
    this.#fd = undefined;
  }

  #open(): number {
    if (this.#fd === undefined) throw new SessionStoreError("closed", `${this.path} is closed`, { path: this.path });
    return this.#fd;
  }

  #shrunk(): SessionStoreError {
    return new SessionStoreError("changed", `Another program cut ${this.path} short`, { path: this.path });
  }
}
