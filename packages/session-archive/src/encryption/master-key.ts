import { createHmac, randomBytes, scrypt } from "node:crypto";
import { decrypt, encrypt } from "./cipher.ts";

/** 128 MB and about a third of a second. Each archive records its own, so these can rise. */
const COST = { N: 2 ** 17, r: 8, p: 1 };
const WRAP_LABEL = "key";

/** The master key as an archive keeps it. Bytes are in Base64. */
export interface WrappedKey {
  readonly id: string;
  readonly scrypt: { readonly N: number; readonly r: number; readonly p: number; readonly salt: string };
  readonly wrapped: string;
}

/** 64 random bytes. The first half encrypts blobs, and the second keys their names. */
export class MasterKey {
  /** Public. Tells which archive a key is for. */
  readonly id: string;
  readonly #bytes: Buffer;

  constructor(bytes: Buffer = randomBytes(64)) {
    this.#bytes = bytes;
    this.id = this.mac("id", 16);
  }

  /** Undefined if the passphrase is wrong. */
  static async unwrap({ scrypt, wrapped }: WrappedKey, passphrase: string): Promise<MasterKey | undefined> {
    const bytes = decrypt(await derive(passphrase, scrypt), WRAP_LABEL, Buffer.from(wrapped, "base64"));
    return bytes && new MasterKey(bytes);
  }

  async wrap(passphrase: string): Promise<WrappedKey> {
    const scrypt = { ...COST, salt: randomBytes(16).toString("base64") };
    const wrapped = encrypt(await derive(passphrase, scrypt), WRAP_LABEL, this.#bytes).toString("base64");
    return { id: this.id, scrypt, wrapped };
  }

  /** The secret itself, for the machine's own key file. */
  export(): Buffer {
    return this.#bytes;
  }

  encrypt(label: string, clear: Buffer): Buffer {
    return encrypt(this.#bytes.subarray(0, 32), label, clear);
  }

  decrypt(label: string, stored: Buffer): Buffer | undefined {
    return decrypt(this.#bytes.subarray(0, 32), label, stored);
  }

  mac(text: string, digits: number): string {
    return createHmac("sha256", this.#bytes.subarray(32)).update(text).digest("hex").slice(0, digits);
  }

  /** A name of format 1 with each of its hashes keyed. Forgotten marks have no id to make a name from anew. */
  keyed(clearName: string): string {
    return clearName
      .split("-")
      .map((part, at) => (at === 2 ? part : this.mac(part, part.length)))
      .join("-");
  }
}

function derive(passphrase: string, { salt, ...cost }: WrappedKey["scrypt"]): Promise<Buffer> {
  // Systems differ in how they spell an accented letter.
  const text = passphrase.normalize("NFKC");
  return new Promise((resolve, reject) =>
    scrypt(text, Buffer.from(salt, "base64"), 32, { ...cost, maxmem: 2 ** 31 }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}
