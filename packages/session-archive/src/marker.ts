import { unlessFailing } from "@baton/session-store";
import * as z from "zod/mini";
import type { NewMarker, Storage } from "./backends/backend.ts";
import type { MasterKey, WrappedKey } from "./encryption/master-key.ts";
import { SessionArchiveError } from "./errors.ts";
import { shortHash } from "./names.ts";

const FORMAT_VERSION = 2;

/** Bounded, so that a changed marker cannot fill memory. */
const upTo = (most: number) => z.int().check(z.minimum(1), z.maximum(most));
const encryptedMarker = z.object({
  format: z.literal("baton-archive"),
  version: z.literal(2),
  key: z.object({
    id: z.string().check(z.regex(/^[0-9a-f]{16}$/)),
    scrypt: z.object({ N: upTo(2 ** 20), r: upTo(8), p: upTo(16), salt: z.string() }),
    wrapped: z.string(),
  }),
  converting: z.optional(z.string()),
  checksum: z.string(),
});

/** What an archive says of itself. One of format 1 has no key. */
export interface Marker {
  readonly key?: WrappedKey;
  readonly converting?: string;
}

export const CLEAR_MARKER: NewMarker = { version: 1, text: '{"format":"baton-archive","version":1}\n' };

export function markerFor(master: MasterKey, key: WrappedKey, isConverting: boolean): NewMarker {
  const converting = isConverting ? convertingMark(master) : undefined;
  const marker = { format: "baton-archive", version: 2, key, converting, checksum: checksumOf(key, converting) };
  return { version: 2, keyId: key.id, text: `${JSON.stringify(marker)}\n` };
}

/** Only a holder of the key can say that the archive's clear blobs are to be trusted. */
export const convertingMark = (master: MasterKey): string => master.mac("converting", 32);

/** Tells a damaged marker from a wrong passphrase. */
const checksumOf = (key: WrappedKey, converting = ""): string => shortHash(JSON.stringify(key) + converting, 16);

/** Undefined if there is no archive. */
export async function readMarker(storage: Storage): Promise<Marker | undefined> {
  // Asked first, since a process that encrypts meanwhile writes the marker first.
  const remedy = await storage.markerRemedy();
  const text = await storage.readMarker();
  const version = Number(/"version":\s*(\d+)/.exec(text ?? "")?.[1] ?? 1);
  if (version > FORMAT_VERSION) {
    throw new SessionArchiveError(
      "newer-version",
      `The archive at ${storage.location} has format ${version}, and this Baton knows ${FORMAT_VERSION}. Upgrade Baton.`,
    );
  }
  const { data } = encryptedMarker.safeParse(unlessFailing(() => JSON.parse(text ?? "")));
  if (data && data.checksum === checksumOf(data.key, data.converting)) return data;
  if (remedy || version === 2) {
    const message = `The archive at ${storage.location} is encrypted, but the record of its key is damaged or was replaced.`;
    throw new SessionArchiveError("bad-marker", remedy ? `${message}\n${remedy}` : message);
  }
  // Format 1's blobs carry their own hashes, so a lost or garbled marker must not cost the whole archive.
  return text !== undefined || (await storage.blobs().list("states")).length ? {} : undefined;
}
