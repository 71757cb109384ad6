import { closeSync, constants, fdatasyncSync, fstatSync, ftruncateSync, openSync, statSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import type { Session, SessionHeader } from "@baton/session-format";
import { SessionStoreError, writeFailure } from "../errors.ts";
import type { FileBytes } from "../read/file-bytes.ts";
import { lockSession, lockSessionNow } from "../write/lock.ts";
import { makeFolder } from "../write/make-folder.ts";
import { retitle } from "../write/retitle.ts";
import { assertUnchanged, changeOf, type FileMark, rewriteKeepingOriginal } from "../write/rewrite.ts";
import { writeWholeFile, writeWholeFileSync } from "../write/staged-file.ts";

const NEWLINE = Buffer.from("\n");

/** The writing side of one session file: its lock, and where its end is. */
export class LogFile {
  readonly path: string;
  #unlock: (() => void) | undefined;
  #fd: number | undefined;
  /** Undefined until the file exists. */
  #mark: FileMark | undefined;
  #atLineStart = true;
  #unsynced = false;

  constructor(path: string) {
    this.path = path;
  }

  get exists(): boolean {
    return this.#mark !== undefined;
  }

  /** Whether another program has grown, replaced or removed it. */
  get changed(): boolean {
    return this.#mark !== undefined && changeOf(this.path, this.#mark) !== undefined;
  }

  /** Throws if another process has the file. A full or read-only disk only puts the lock off until the first write. */
  async claim(): Promise<void> {
    try {
      this.#unlock ??= await lockSession(this.path);
    } catch (error) {
      if (!(error instanceof SessionStoreError) || error.code !== "write-failed") throw error;
    }
  }

  /** Goes on from the end of the file as it was read. */
  continueFrom(bytes: FileBytes): void {
    this.#closeFd();
    const { ino, size } = bytes.stats;
    this.#mark = { ino, size };
    this.#atLineStart = bytes.read(size - 1, 1)[0] === 0x0a;
  }

  /** Writes the file for the first time, whole or not at all. */
  create(chunks: Iterable<Uint8Array>): void {
    this.#lockNew();
    writeWholeFileSync(this.path, chunks);
    this.#markWritten();
  }

  /** As `create`, for a session that may be large. */
  async createFrom(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>, signal?: AbortSignal): Promise<void> {
    this.#lockNew();
    await writeWholeFile(this.path, chunks, { signal });
    this.#markWritten();
  }

  /** Replaces the whole file, and returns the path at which the original is kept. */
  rewrite(original: FileBytes, session: Session): string {
    this.#lock();
    const backup = rewriteKeepingOriginal(original, session);
    this.#markWritten();
    return backup;
  }

  /** Puts a name into the header. Nothing can be appended afterwards. */
  retitle(header: SessionHeader): void {
    this.#closeFd();
    if (!this.changed) retitle(this.path, header);
  }

  append(line: Uint8Array): void {
    const mark = this.#mark as FileMark;
    const bytes = Buffer.concat(this.#atLineStart ? [line, NEWLINE] : [NEWLINE, line, NEWLINE]);
    let written = 0;
    try {
      this.#lock();
      assertUnchanged(this.path, mark);
      this.#fd ??= openSync(this.path, constants.O_WRONLY | constants.O_APPEND);
      while (written < bytes.length) written += writeSync(this.#fd, bytes, written);
    } catch (error) {
      if (written > 0) this.#takeBack(mark, written);
      throw writeFailure(this.path, error);
    }
    mark.size += written;
    this.#atLineStart = true;
    this.#unsynced = true;
  }

  sync(): void {
    try {
      if (this.#unsynced && this.#fd !== undefined) fdatasyncSync(this.#fd);
    } catch (error) {
      throw writeFailure(this.path, error);
    }
    this.#unsynced = false;
  }

  close(): void {
    this.#unlock?.();
    this.#unlock = undefined;
    this.#closeFd();
  }

  /** Removes the part of a line that a failed write left. Failing that, the next line starts after it. */
  #takeBack(mark: FileMark, written: number): void {
    try {
      if (fstatSync(this.#fd as number).size === mark.size + written) ftruncateSync(this.#fd as number, mark.size);
    } catch {
      mark.size += written;
      this.#atLineStart = false;
    }
  }

  #lock(): void {
    this.#unlock ??= lockSessionNow(this.path);
  }

  #lockNew(): void {
    try {
      makeFolder(dirname(this.path));
      this.#lock();
      if (statSync(this.path, { throwIfNoEntry: false })) {
        throw new SessionStoreError("changed", `${this.path} exists already; nothing was written`, { path: this.path });
      }
    } catch (error) {
      throw writeFailure(this.path, error);
    }
  }

  #markWritten(): void {
    const { ino, size } = statSync(this.path);
    this.#mark = { ino, size };
    this.#atLineStart = true;
  }

  #closeFd(): void {
    const fd = this.#fd;
    this.#fd = undefined;
    if (fd !== undefined) closeSync(fd);
  }
}
