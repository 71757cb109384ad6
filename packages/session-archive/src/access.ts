import { type Backend, BLOB_KINDS, type LockMode, noArchive, type Storage } from "./backends/backend.ts";
import { type Conversion, clearNames, convert, halfConverted } from "./encryption/convert.ts";
import { encryptedBackend } from "./encryption/encrypted-backend.ts";
import { KeyFolder } from "./encryption/key-folder.ts";
import { MasterKey, type WrappedKey } from "./encryption/master-key.ts";
import { SessionArchiveError } from "./errors.ts";
import { CLEAR_MARKER, convertingMark, type Marker, markerFor, readMarker } from "./marker.ts";
import { CLEAR_NAMES } from "./names.ts";

export interface PassphraseRequest {
  /** Without any password. */
  readonly location: string;
  /** The answer becomes the archive's passphrase. */
  readonly isNew: boolean;
}

export interface AccessOptions {
  /** Without it, a location that holds no archive is the error `no-archive`. */
  readonly create?: boolean;
  /** Whether a new archive is encrypted. By default, if `passphrase` is a text or `keyFolder` has a key for the place. */
  readonly encrypt?: boolean;
  /** A function is called only if the passphrase is needed. Without one, the error is `needs-passphrase`. */
  readonly passphrase?: string | ((request: PassphraseRequest) => Promise<string | undefined> | string | undefined);
  /** Where this machine keeps the keys of the archives that it has opened, so that it needs no passphrase again. */
  readonly keyFolder?: string;
}

/** `converting`: `encrypt` was interrupted. `mixed`: something has added clear files since, and they are not read. */
export type Encryption = "none" | "converting" | "mixed" | "whole";

/** The way to an archive's blobs, in whichever format it has. */
export class Access {
  readonly #storage: Storage;
  readonly #options: AccessOptions;
  readonly #keys: KeyFolder | undefined;
  /** Asked for once, also if another machine turns out to have made the archive. */
  #passphrase: string | undefined;
  #key: MasterKey | undefined;
  #marker: Marker = {};
  #backend: Backend;

  private constructor(storage: Storage, options: AccessOptions) {
    this.#storage = storage;
    this.#options = options;
    this.#keys = options.keyFolder ? new KeyFolder(options.keyFolder, storage.place) : undefined;
    this.#backend = { ...storage.blobs(), names: CLEAR_NAMES };
  }

  static async open(storage: Storage, options: AccessOptions): Promise<Access> {
    const access = new Access(storage, options);
    const marker = await readMarker(storage);
    if (!marker && options.create) await access.#create();
    await access.#follow(marker ?? (await readMarker(storage)));
    return access;
  }

  get backend(): Backend {
    return this.#backend;
  }

  /** For all that writes. Another process may have encrypted the archive since it was opened. */
  async withLock<T>(mode: LockMode, work: (backend: Backend) => Promise<T>): Promise<T> {
    // Also before the lock: taking it writes a file, and a question must not be put while others wait.
    await this.#follow(await readMarker(this.#storage));
    return this.#storage.withLock(mode, async () => {
      await this.#follow(await readMarker(this.#storage));
      return work(this.#backend);
    });
  }

  async encryption(): Promise<Encryption> {
    if (!this.#marker.key) return "none";
    if (this.#isConverting()) return "converting";
    for (const kind of BLOB_KINDS) if ((await clearNames(this.#storage.blobs(), kind)).length) return "mixed";
    return "whole";
  }

  async encrypt(onProgress?: (done: number, total: number) => void): Promise<void> {
    if (!this.#marker.key) {
      const [key, wrapped] = await this.#newKey();
      await this.withLock("exclusive", async () => {
        if (this.#marker.key) return;
        await this.#storage.replaceMarker(markerFor(key, wrapped, true));
        this.#key = key;
      });
    } else if ((await this.encryption()) === "whole") return;
    await this.withLock("exclusive", async () => {
      const [key, wrapped] = [this.#key as MasterKey, this.#marker.key as WrappedKey];
      await this.#storage.replaceMarker(markerFor(key, wrapped, true));
      await convert(this.#sides(key), onProgress);
      await this.#storage.wipeClear();
      await this.#storage.replaceMarker(markerFor(key, wrapped, false));
      await this.#follow(await readMarker(this.#storage));
    });
  }

  async #create(): Promise<void> {
    const { passphrase, encrypt = typeof passphrase === "string" || !!(await this.#keyFileOfPlace()) } = this.#options;
    if (!encrypt) {
      await this.#storage.create(CLEAR_MARKER);
      return this.#keys?.releasePlace();
    }
    const [key, wrapped] = await this.#newKey();
    this.#key = key;
    this.#hideHost(key);
    await this.#storage.create(markerFor(key, wrapped, false));
  }

  async #follow(marker: Marker | undefined): Promise<void> {
    const { location } = this.#storage;
    if (!marker) throw noArchive(location);
    if (!marker.key) {
      const file = await this.#keyFileOfPlace();
      if (!file && !this.#key) return;
      // Another process of this machine may have encrypted it just now.
      const now = await readMarker(this.#storage);
      if (now?.key) return this.#follow(now);
      const remedy = file ? `If you replaced it yourself, delete ${file}` : "Try again.";
      throw new SessionArchiveError(
        "bad-marker",
        `The archive at ${location} should be encrypted and is not, so Baton leaves it alone.\n${remedy}`,
      );
    }
    if (marker.key.id === this.#marker.key?.id && marker.converting === this.#marker.converting) return;
    const key = await this.#unlock(marker.key);
    await this.#keys?.keep(key);
    this.#key = key;
    this.#marker = marker;
    this.#hideHost(key);
    const sides = this.#sides(key);
    this.#backend = this.#isConverting() ? await halfConverted(sides) : sides.encrypted;
  }

  async #unlock(wrapped: WrappedKey): Promise<MasterKey> {
    if (this.#key?.id === wrapped.id) return this.#key;
    const key = (await this.#keys?.find(wrapped.id)) ?? (await MasterKey.unwrap(wrapped, await this.#ask(false)));
    if (key?.id === wrapped.id) return key;
    throw new SessionArchiveError("wrong-passphrase", `Wrong passphrase for the archive at ${this.#storage.location}`);
  }

  async #newKey(): Promise<[MasterKey, WrappedKey]> {
    const key = new MasterKey();
    return [key, await key.wrap(await this.#ask(true))];
  }

  async #ask(isNew: boolean): Promise<string> {
    const { location } = this.#storage;
    const { passphrase } = this.#options;
    this.#passphrase ||= typeof passphrase === "function" ? await passphrase({ location, isNew }) : passphrase;
    if (this.#passphrase) return this.#passphrase;
    throw isNew
      ? new SessionArchiveError("needs-new-passphrase", `An encrypted archive at ${location} needs a passphrase.`)
      : new SessionArchiveError(
          "needs-passphrase",
          `The archive at ${location} is encrypted, and its key is not here.`,
        );
  }

  async #keyFileOfPlace(): Promise<string | undefined> {
    return (await this.#keys?.filesOfPlace())?.[0];
  }

  #isConverting(): boolean {
    return this.#key !== undefined && this.#marker.converting === convertingMark(this.#key);
  }

  #hideHost(key: MasterKey): void {
    this.#storage.hideHost((host) => key.mac(`host ${host}`, 16));
  }

  #sides(key: MasterKey): Conversion {
    const stored = this.#storage.blobs(key.id);
    return { key, clear: this.#storage.blobs(), stored, encrypted: encryptedBackend(stored, key) };
  }
}
