import { readdir, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { writeWholeFile } from "@baton/session-store";
import { fileFailure, ignoreMissing } from "../errors.ts";
import { shortHash } from "../names.ts";
import { MasterKey } from "./master-key.ts";

/**
 * The keys of the archives that a machine has opened, as files `<key id>-<hash of the place>`. Such a file also says
 * that the archive in that place is encrypted, whatever the place itself claims later.
 */
export class KeyFolder {
  readonly #path: string;
  readonly #suffix: string;

  constructor(path: string, place: string) {
    this.#path = path;
    this.#suffix = `-${shortHash(place, 16)}`;
  }

  /** Wherever the archive lay when the key was kept. */
  async find(id: string): Promise<MasterKey | undefined> {
    for (const name of (await this.#names()).filter((name) => name.startsWith(id))) {
      const path = join(this.#path, name);
      const text = await readFile(path, "utf8").catch((error) => Promise.reject(fileFailure("read", path, error)));
      const key = new MasterKey(Buffer.from(text, "base64"));
      if (key.id === id) return key;
    }
    return undefined;
  }

  async keep(key: MasterKey): Promise<void> {
    const path = join(this.#path, key.id + this.#suffix);
    const text = `${key.export().toString("base64")}\n`;
    if ((await readFile(path, "utf8").catch(() => "")) === text) return;
    await writeWholeFile(path, [text]).catch((error) => Promise.reject(fileFailure("write", path, error)));
  }

  /** The files that say that this place is encrypted. */
  async filesOfPlace(): Promise<string[]> {
    return (await this.#names()).filter((name) => name.endsWith(this.#suffix)).map((name) => join(this.#path, name));
  }

  /** The keys stay, since their archives may only have moved. */
  async releasePlace(): Promise<void> {
    for (const path of await this.filesOfPlace()) await rename(path, path.slice(0, -this.#suffix.length));
  }

  async #names(): Promise<string[]> {
    try {
      return (await readdir(this.#path).catch(ignoreMissing)) ?? [];
    } catch (error) {
      throw fileFailure("read", this.#path, error);
    }
  }
}
