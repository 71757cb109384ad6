import { brotliDecompressSync } from "node:zlib";
import { scratchDir } from "@baton/test-support";
import { onTestFinished } from "vitest";
import { Access } from "../../src/access.ts";
import { FolderStorage } from "../../src/backends/folder.ts";
import { PostgresStorage } from "../../src/backends/postgres.ts";
import { KeyFolder } from "../../src/encryption/key-folder.ts";
import { MasterKey } from "../../src/encryption/master-key.ts";
import { openArchive } from "../../src/index.ts";
import { markerFor } from "../../src/marker.ts";
import { key, PASSPHRASE } from "./sessions.ts";

// One key for all, as each new one takes a third of a second.
const master = new MasterKey();
const wrapped = master.wrap(PASSPHRASE);
const keyFolders = new Map<string, string>();

/** As one machine opens it. Keeping the key saves deriving it each time. */
export function accessTo(location, encrypt) {
  if (!keyFolders.has(location)) keyFolders.set(location, scratchDir());
  return { create: true, encrypt, passphrase: PASSPHRASE, keyFolder: keyFolders.get(location) };
}

/** `blobs` are as Baton reads them, and `stored` as they lie. */
export async function opened(location, encrypt = false) {
  const storage = location.startsWith("postgres:")
    ? await PostgresStorage.open(location, "the database", {})
    : new FolderStorage(location);
  onTestFinished(() => storage.close());
  if (encrypt) {
    await storage.create(markerFor(master, await wrapped, false));
    await new KeyFolder(accessTo(location).keyFolder, storage.place).keep(master);
  }
  const archive = await openArchive(location, accessTo(location, encrypt));
  onTestFinished(() => archive.close());
  const blobs = (await Access.open(storage, accessTo(location, encrypt))).backend;
  const stored = storage.blobs(JSON.parse(await storage.readMarker()).key?.id);
  const namesOf = (kind, id) => blobs.list(kind, blobs.names.sessionTag(key(id)));
  async function spoil(kind, id) {
    const [name] = await namesOf(kind, id);
    const [bytes] = await stored.get(kind, [name]);
    bytes[bytes.length >> 1] ^= 1;
    await stored.put(kind, [{ name, bytes }]);
    return `${kind}/${name}`;
  }
  async function everything() {
    const all = await Promise.all(["pieces", "states"].map(async (kind) => blobs.get(kind, await blobs.list(kind))));
    return all.flat().map((bytes) => brotliDecompressSync(bytes).toString("latin1"));
  }
  return { archive, blobs, storage, location, namesOf, spoil, everything };
}
