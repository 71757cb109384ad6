import type { Backend, Blobs } from "../backends/backend.ts";
import { CLEAR_NAMES } from "../names.ts";
import type { MasterKey } from "./master-key.ts";

/** No Brotli stream, so whoever unpacks it finds it damaged. */
export const UNREADABLE: Buffer = Buffer.alloc(0);

/** Encrypts each blob with its kind and name as the label, so that none can stand in for another. */
export function encryptedBackend(stored: Blobs, key: MasterKey): Backend {
  const get: Blobs["get"] = async (kind, names) =>
    (await stored.get(kind, names)).map(
      (bytes, at) => bytes && (key.decrypt(`${kind}/${names[at]}`, bytes) ?? UNREADABLE),
    );
  return {
    ...stored,
    names: {
      sessionTag: (session) => key.keyed(CLEAR_NAMES.sessionTag(session)),
      machineTag: (machine, home) => key.keyed(CLEAR_NAMES.machineTag(machine, home)),
      contentHash: (content) => key.keyed(CLEAR_NAMES.contentHash(content)),
      // Decrypting has shown that.
      matches: () => true,
    },
    get,
    async put(kind, blobs) {
      // The same content never encrypts to the same bytes, so only here can it be seen that a blob is there already.
      const present = await get(
        kind,
        blobs.map(({ name }) => name),
      );
      const changed = blobs.filter(({ bytes }, at) => !present[at]?.equals(bytes));
      await stored.put(
        kind,
        changed.map(({ name, bytes }) => ({ name, bytes: key.encrypt(`${kind}/${name}`, bytes) })),
      );
    },
  };
}
