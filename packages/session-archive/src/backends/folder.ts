import { existsSync, readdirSync, readFileSync } from "node:fs";
import { chmod, mkdir, readdir, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { codeOf, syncFolder, writeWholeFile } from "@baton/session-store";
import { fileFailure, ignoreExisting, ignoreMissing, SessionArchiveError } from "../errors.ts";
import {
  BLOB_KINDS,
  type Blobs,
  busy,
  type LockMode,
  type NamedBytes,
  type NewMarker,
  type Storage,
} from "./backend.ts";
import { WorkFolder } from "./work-folder.ts";

const MARKER_FILE = "baton-archive.json";
const ENCRYPTED_FOLDER = /^encrypted-[0-9a-f]{16}$/;
const SUBFOLDERS = [..."0123456789abcdef"];
const PARALLEL_WRITES = 16;

/** A blob is the file `<kind>/<first digit of its name>/<name>`, under `encrypted-<key id>` if it is encrypted. */
export class FolderStorage implements Storage {
  readonly location: string;
  readonly place: string;
  readonly #work: WorkFolder;

  constructor(location: string) {
    this.location = this.place = location;
    this.#work = new WorkFolder(join(location, "work"));
  }

  async readMarker(): Promise<string | undefined> {
    return orAbsent(join(this.location, MARKER_FILE), (path) => readFileSync(path, "utf8"));
  }

  create(marker: NewMarker): Promise<void> {
    return this.#writing(async () => {
      // A folder that holds other things keeps its mode. What the archive adds to it is private either way.
      const isEmpty = (await readdir(this.location).catch(ignoreMissing))?.length === 0;
      if (isEmpty) await chmod(this.location, 0o700).catch(() => {});
      await mkdir(this.location, { recursive: true, mode: 0o700 });
      await this.#writeMarker(marker, false).catch((error) => ignoreExisting(error.cause ?? error));
    });
  }

  replaceMarker(marker: NewMarker): Promise<void> {
    return this.#writing(() => this.#writeMarker(marker, true));
  }

  blobs(keyId?: string): Blobs {
    const top = keyId ? this.#encryptedFolder(keyId) : this.location;
    const pathOf = (kind: string, name: string) => join(top, kind, name.charAt(0), name);
    return {
      list: async (kind, tag = "") =>
        (tag ? [tag.charAt(0)] : SUBFOLDERS)
          .flatMap((digit) => orAbsent(join(top, kind, digit), (path) => readdirSync(path)) ?? [])
          .filter((name) => name.startsWith(tag)),
      get: async (kind, names) => names.map((name) => orAbsent(pathOf(kind, name), (path) => readFileSync(path))),
      put: (kind, blobs) =>
        this.#writing(() => this.#writeAll(blobs.map(({ name, bytes }) => ({ name: pathOf(kind, name), bytes })))),
      remove: (kind, names) =>
        this.#writing(async () => {
          for (const name of names) await rm(pathOf(kind, name), { force: true });
        }),
    };
  }

  async markerRemedy(): Promise<string | undefined> {
    const folder = orAbsent(this.location, (path) => readdirSync(path))?.find((name) => ENCRYPTED_FOLDER.test(name));
    return folder && `Copy ${join(this.location, folder, MARKER_FILE)} over ${join(this.location, MARKER_FILE)}`;
  }

  wipeClear(): Promise<void> {
    return this.#writing(async () => {
      await this.#work.removeStaged();
      for (const kind of BLOB_KINDS) {
        // One that is not empty holds something of the user's, or a blob that has just arrived.
        for (const digit of [...SUBFOLDERS, ""]) await rmdir(join(this.location, kind, digit)).catch(() => {});
      }
    });
  }

  hideHost(disguise: (host: string) => string): void {
    this.#work.hideHost(disguise);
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

  #encryptedFolder(keyId: string): string {
    return join(this.location, `encrypted-${keyId}`);
  }

  async #writeMarker({ text, keyId }: NewMarker, replace: boolean): Promise<void> {
    const staging = await this.#work.newPath("staged");
    await writeWholeFile(join(this.location, MARKER_FILE), [text], { staging, replace });
    // The marker holds the only way to the key, and a sync program may put another machine's in its place.
    if (!keyId) return;
    await this.#writeAll([{ name: join(this.#encryptedFolder(keyId), MARKER_FILE), bytes: Buffer.from(text) }]);
  }

  /** The names are paths. */
  async #writeAll(files: readonly NamedBytes[]): Promise<void> {
    const folders = new Set(files.map(({ name }) => dirname(name)));
    for (const folder of [...folders]) await this.#makeFolder(folder, folders);
    for (let at = 0; at < files.length; at += PARALLEL_WRITES) {
      // Every write ends, and so tidies up after itself, before the first failure is reported.
      const writes = files.slice(at, at + PARALLEL_WRITES).map(({ name, bytes }) => this.#writeWhole(name, bytes));
      await Promise.allSettled(writes);
      await Promise.all(writes);
    }
    for (const folder of folders) syncFolder(folder);
  }

  /** Never makes the archive's own folder, whose disk may have been unplugged. Adds those that changed to `changed`. */
  async #makeFolder(folder: string, changed: Set<string>): Promise<void> {
    if (folder === this.location || existsSync(folder)) return;
    await this.#makeFolder(dirname(folder), changed);
    await mkdir(folder, { mode: 0o700 }).catch(ignoreExisting);
    changed.add(dirname(folder));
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
    if (codeOf(cause) === "ENOENT" || codeOf(cause) === "EIO") return undefined;
    if (codeOf(cause) !== "ENOTDIR") throw fileFailure("read", path, cause);
    throw new SessionArchiveError("invalid-location", `${dirname(path)} is not a folder`, { cause });
  }
}
