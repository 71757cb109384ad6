import { readdirSync, readFileSync } from "node:fs";
import { chmod, mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { syncFolder, writeWholeFile } from "@baton/session-store";
import { fileFailure, ignoreMissing, SessionArchiveError, systemCode } from "../errors.ts";
import {
  type Backend,
  type BlobKind,
  busy,
  checkVersion,
  FORMAT_VERSION,
  type LockMode,
  type NamedBytes,
  noArchive,
} from "./backend.ts";
import { WorkFolder } from "./work-folder.ts";

const FORMAT_FILE = "baton-archive.json";
const SUBFOLDERS = [..."0123456789abcdef"];
const PARALLEL_WRITES = 16;

/** A blob is the file `<kind>/<first digit of its name>/<name>`. */
export class FolderBackend implements Backend {
  readonly location: string;
  readonly #work: WorkFolder;

  private constructor(location: string) {
    this.location = location;
    this.#work = new WorkFolder(join(location, "work"));
  }

  static async open(location: string, create: boolean): Promise<Backend> {
    const backend = new FolderBackend(location);
    const format = orAbsent(join(location, FORMAT_FILE), (path) => readFileSync(path, "utf8"));
    // Blobs carry their own hashes, so a lost or garbled format file must not cost the whole archive.
    if (format !== undefined) checkVersion(location, Number(/"version":\s*(\d+)/.exec(format)?.[1] ?? FORMAT_VERSION));
    else if (create) await backend.#writing(() => backend.#create());
    else if (!(await backend.list("states")).length) throw noArchive(location);
    return backend;
  }

  async list(kind: BlobKind, tag = ""): Promise<string[]> {
    return (tag ? [tag.charAt(0)] : SUBFOLDERS)
      .flatMap((digit) => orAbsent(join(this.location, kind, digit), (path) => readdirSync(path)) ?? [])
      .filter((name) => name.startsWith(tag));
  }

  async get(kind: BlobKind, names: readonly string[]): Promise<(Buffer | undefined)[]> {
    return names.map((name) => orAbsent(this.#pathOf(kind, name), (path) => readFileSync(path)));
  }

  put(kind: BlobKind, blobs: readonly NamedBytes[]): Promise<void> {
    return this.#writing(async () => {
      const folders = new Set(blobs.map(({ name }) => dirname(this.#pathOf(kind, name))));
      for (const folder of [...folders]) {
        if (await mkdir(folder, { recursive: true, mode: 0o700 })) folders.add(dirname(folder)).add(this.location);
      }
      for (let at = 0; at < blobs.length; at += PARALLEL_WRITES) {
        const group = blobs.slice(at, at + PARALLEL_WRITES);
        // Every write ends, and so tidies up after itself, before the first failure is reported.
        const writes = group.map(({ name, bytes }) => this.#writeWhole(this.#pathOf(kind, name), bytes));
        await Promise.allSettled(writes);
        await Promise.all(writes);
      }
      for (const folder of folders) syncFolder(folder);
    });
  }

  remove(kind: BlobKind, names: readonly string[]): Promise<void> {
    return this.#writing(async () => {
      for (const name of names) await rm(this.#pathOf(kind, name), { force: true });
    });
  }

  async withLock<T>(mode: LockMode, work: () => Promise<T>): Promise<T> {
    const unlock = await this.#writing(() => this.#work.lock(mode));
    if (!unlock) throw busy(this.location);
    try {
      return await work();
    } finally {
      await this.#writing(unlock);
    }
  }

  async close(): Promise<void> {}

  #pathOf(kind: BlobKind, name: string): string {
    return join(this.location, kind, name.charAt(0), name);
  }

  async #create(): Promise<void> {
    // A folder that holds other things keeps its mode. What the archive adds to it is private either way.
    const isEmpty = (await readdir(this.location).catch(ignoreMissing))?.length === 0;
    if (isEmpty) await chmod(this.location, 0o700).catch(() => {});
    const format = `${JSON.stringify({ format: "baton-archive", version: FORMAT_VERSION })}\n`;
    await this.#writeWhole(join(this.location, FORMAT_FILE), Buffer.from(format));
  }

  async #writeWhole(path: string, bytes: Buffer): Promise<void> {
    if (orAbsent(path, () => readFileSync(path))?.equals(bytes)) return;
    await writeWholeFile(path, [bytes], { staging: await this.#work.newPath("staged"), sync: "content" });
  }

  async #writing<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw fileFailure("write", `to the archive at ${this.location}`, error);
    }
  }
}

/** Reads are synchronous because, for thousands of small files, the thread pool takes several times as long. */
function orAbsent<T>(path: string, read: (path: string) => T): T | undefined {
  try {
    return read(path);
  } catch (cause) {
    // A bad sector costs the blob on it, as if that were missing, and not the whole run.
    if (systemCode(cause) === "ENOENT" || systemCode(cause) === "EIO") return undefined;
    if (systemCode(cause) !== "ENOTDIR") throw fileFailure("read", path, cause);
    throw new SessionArchiveError("invalid-location", `${dirname(path)} is not a folder`, { cause });
  }
}
