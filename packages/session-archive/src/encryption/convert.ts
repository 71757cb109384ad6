import { type Backend, BLOB_KINDS, type BlobKind, type Blobs, type NamedBytes } from "../backends/backend.ts";
import { compress, unpack } from "../blob.ts";
import { isDamage, SessionArchiveError } from "../errors.ts";
import { CLEAR_NAMES, PIECE_NAME, SESSION_TAG, STATE_NAME } from "../names.ts";
import { parsePiece, serializePiece } from "../pieces/piece.ts";
import type { StateRecord } from "../states/state-record.ts";
import { UNREADABLE } from "./encrypted-backend.ts";
import type { MasterKey } from "./master-key.ts";

const NAMES = { pieces: PIECE_NAME, damaged: PIECE_NAME, forgotten: SESSION_TAG, states: STATE_NAME };
/** Pieces can be 4 MB each. */
const BATCH = { pieces: 16, damaged: 256, forgotten: 256, states: 256 };

/** The two sides of an archive that is being converted. */
export interface Conversion {
  readonly key: MasterKey;
  readonly clear: Blobs;
  readonly encrypted: Backend;
  /** What `encrypted` lies on. */
  readonly stored: Blobs;
}

/** A sync program names a conflict copy by adding to the blob's name. */
const NAME_STARTS = new Map(BLOB_KINDS.map((kind) => [kind, new RegExp(NAMES[kind].source.replace(/\$$/, ""))]));
const blobOf = (kind: BlobKind, file: string): string | undefined => NAME_STARTS.get(kind)?.exec(file)?.[0];

/** All that format 1 has of a kind, with conflict copies last, and nothing that a user put there. */
export async function clearNames(clear: Blobs, kind: BlobKind): Promise<string[]> {
  const files = await clear.list(kind);
  const isCopy = (file: string): boolean => (blobOf(kind, file) ?? file) !== file;
  return [...files.filter((file) => NAMES[kind].test(file)), ...files.filter(isCopy)];
}

/** Moves each blob over. A clear one goes only after its encrypted form has been read back, so a kill loses none. */
export async function convert(sides: Conversion, onProgress?: (done: number, total: number) => void): Promise<void> {
  const { key, clear, encrypted, stored } = sides;
  const work: [BlobKind, string[]][] = [];
  for (const kind of BLOB_KINDS) work.push([kind, await clearNames(clear, kind)]);
  const total = work.reduce((sum, [, names]) => sum + names.length, 0);
  let done = 0;
  for (const [kind, all] of work) {
    for (let at = 0; at < all.length; at += BATCH[kind]) {
      const group = all.slice(at, at + BATCH[kind]);
      const names = group.map((file) => blobOf(kind, file) as string);
      const keyed = names.map((name) => key.keyed(name));
      const [before, present] = [await clear.get(kind, group), await encrypted.get(kind, keyed)];
      const intact: NamedBytes[] = [];
      const damaged: NamedBytes[] = [];
      for (const [index, name] of keyed.entries()) {
        const original = before[index];
        if (present[index]?.length || intact.some((one) => one.name === name)) continue;
        if (!original)
          throw new SessionArchiveError("read-failed", `Cannot read ${kind}/${group[index]}. Check the disk.`);
        const bytes = await converted(key, kind, names[index] as string, original);
        // What cannot be read is kept for repair by hand, under a label that no reader takes for a sound blob.
        if (bytes) intact.push({ name, bytes });
        else if (!present[index] && !damaged.some((one) => one.name === name))
          damaged.push({ name, bytes: key.encrypt("damaged", original) });
      }
      await stored.put(kind, damaged);
      await encrypted.put(kind, intact);
      await readBack(encrypted, kind, intact);
      await clear.remove(kind, group);
      done += group.length;
      onProgress?.(done, total);
    }
  }
}

async function readBack(encrypted: Backend, kind: BlobKind, blobs: readonly NamedBytes[]): Promise<void> {
  const found = await encrypted.get(
    kind,
    blobs.map(({ name }) => name),
  );
  const lost = blobs.find(({ bytes }, at) => !found[at]?.equals(bytes));
  if (lost)
    throw new SessionArchiveError("write-failed", `${kind}/${lost.name} could not be read back. Check the disk.`);
}

/** The blob with the keyed names of the pieces that it refers to. Undefined if it is damaged. */
async function converted(key: MasterKey, kind: BlobKind, name: string, stored: Buffer): Promise<Buffer | undefined> {
  const keyed = (piece: string) => key.keyed(piece);
  try {
    if (kind === "pieces") {
      const piece = unpack(CLEAR_NAMES, kind, name, stored, parsePiece);
      return piece.bases.length ? await compress(serializePiece({ ...piece, bases: piece.bases.map(keyed) })) : stored;
    }
    if (kind !== "states") return stored;
    // Not through the schema, which would drop the fields that a later Baton has added.
    const state = unpack(CLEAR_NAMES, kind, name, stored, (content) => {
      const { pieces, ...rest }: StateRecord = JSON.parse(content.toString());
      return { ...rest, pieces: pieces.map((one) => ({ ...one, name: keyed(one.name), bases: one.bases.map(keyed) })) };
    });
    return await compress(Buffer.from(JSON.stringify(state)));
  } catch (error) {
    if (!isDamage(error)) throw error;
    return undefined;
  }
}

/** A half-converted archive as it will be. What is written to it is encrypted. */
export async function halfConverted({ key, clear, encrypted }: Conversion): Promise<Backend> {
  // No clear blob is added once the conversion has begun. Each is looked for before its encrypted form, which is
  // written before it is removed, so a conversion that goes on meanwhile hides none.
  const waiting = new Map<BlobKind, Map<string, string>>();
  for (const kind of BLOB_KINDS) {
    const names = (await clear.list(kind)).filter((name) => NAMES[kind].test(name));
    waiting.set(kind, new Map(names.map((name) => [key.keyed(name), name])));
  }
  const waitingOf = (kind: BlobKind) => waiting.get(kind) as Map<string, string>;
  const clearOf = (kind: BlobKind, names: readonly string[]) => names.flatMap((one) => waitingOf(kind).get(one) ?? []);
  return {
    ...encrypted,
    async list(kind, tag = "") {
      const left = new Set(await clear.list(kind));
      const keyed = [...waitingOf(kind)].flatMap(([one, name]) => (one.startsWith(tag) && left.has(name) ? one : []));
      return [...new Set([...keyed, ...(await encrypted.list(kind, tag))])];
    },
    async get(kind, names) {
      const wanted = clearOf(kind, names);
      const before = new Map((await clear.get(kind, wanted)).map((bytes, at) => [wanted[at], bytes]));
      const found = await encrypted.get(kind, names);
      for (const [at, one] of names.entries()) {
        const name = waitingOf(kind).get(one);
        const bytes = before.get(name);
        if (name && bytes && !found[at]?.length) found[at] = (await converted(key, kind, name, bytes)) ?? UNREADABLE;
      }
      return found;
    },
    async remove(kind, names) {
      await clear.remove(kind, clearOf(kind, names));
      await encrypted.remove(kind, names);
    },
  };
}
