import { createHash } from "node:crypto";
import { isDamage } from "../errors.ts";
import { hashPrefix } from "../hash-prefix.ts";
import type { FileRecord } from "../states/state-record.ts";
import { countUnreadable, wholeLines } from "./json-lines.ts";
import type { Bytes, SourceFile } from "./source.ts";
import type { StateBuilder } from "./state-builder.ts";

/** After this long nobody is still writing a torn last line, and it is stored like any other bytes. */
const QUIET_MS = 10 * 60_000;

export interface EarlierFile {
  readonly record: FileRecord;
  read(): Bytes;
}

export interface FileOutcome {
  readonly records: FileRecord[];
  /** Why the earlier file stays the good one. */
  readonly problem?: "truncated" | "damaged";
}

export function isUpToDate(record: FileRecord, source: SourceFile): boolean {
  return record.stamp === source.stamp && !(record.unfinished && isQuiet(source));
}

function isQuiet({ modified, finished }: SourceFile): boolean {
  return finished || Date.now() - modified > QUIET_MS;
}

/** Stores what the file gained, or all of it if it is new or was rewritten. */
export async function storeFile(
  source: SourceFile,
  builder: StateBuilder,
  earlier?: EarlierFile,
): Promise<FileOutcome> {
  if (!earlier) {
    const record = await storeAfter(source, builder);
    return { records: record.unfinished && !record.size ? [] : [record] };
  }
  const seen = await storeAfter(source, builder, earlier.record);
  if (seen.continues) return { records: [seen] };
  const kept = { ...earlier.record, stamp: source.stamp, unfinished: seen.unfinished };
  try {
    if (seen.size < kept.size && (await hashPrefix(earlier.read(), seen.size)) === seen.sha256) {
      // A file whose unended last line was stored, and is now being written on, only seems shorter.
      const isShorter = !seen.size || seen.size + seen.tornBytes < kept.size;
      return isShorter ? { records: [kept], problem: "truncated" } : { records: [kept] };
    }
    const unreadable = await countUnreadable(source.name, () => bytesToStore(source, () => {}));
    if (unreadable && unreadable > (await countUnreadable(source.name, earlier.read))) {
      return { records: [kept, { ...(await storeAfter(source, builder)), damaged: true }], problem: "damaged" };
    }
  } catch (error) {
    // The earlier file cannot be read back, so the original is the best there is.
    if (!isDamage(error)) throw error;
  }
  return { records: [await storeAfter(source, builder)] };
}

/** Stores all of the file as it is, and of that only what follows `earlier` if it continues that. */
export async function storeAsItIs(
  source: SourceFile,
  builder: StateBuilder,
  earlier?: FileRecord,
): Promise<FileRecord> {
  const whole = { ...source, finished: true };
  const continued = earlier && (await storeAfter(whole, builder, earlier));
  return continued?.continues ? continued : storeAfter(whole, builder);
}

function bytesToStore(source: SourceFile, onTorn: (length: number) => void): Bytes {
  return source.name.endsWith(".jsonl") && !isQuiet(source) ? wholeLines(source.read(), onTorn) : source.read();
}

/**
 * Reads the file once. If it begins with `start`, the rest is stored. If not, nothing is, and `size` and `sha256`
 * describe what was read to find that out.
 */
async function storeAfter(
  source: SourceFile,
  builder: StateBuilder,
  start?: FileRecord,
): Promise<FileRecord & { continues: boolean; tornBytes: number }> {
  const hash = createHash("sha256");
  const parts: FileRecord["parts"] = structuredClone(start?.parts ?? []);
  const startSize = start?.size ?? 0;
  let continues = startSize === 0;
  let size = 0;
  let tornBytes = 0;
  const noteTorn = (length: number) => {
    tornBytes = length;
  };
  for await (const chunk of bytesToStore(source, noteTorn)) {
    const known = chunk.subarray(0, Math.max(startSize - size, 0));
    hash.update(known);
    size += known.length;
    if (size < startSize) continue;
    continues ||= hash.copy().digest("hex") === start?.sha256;
    if (!continues) break;
    const added = chunk.subarray(known.length);
    hash.update(added);
    size += added.length;
    await builder.append(parts, added);
  }
  const { name, modified, stamp } = source;
  const unfinished = tornBytes > 0 || undefined;
  return { name, size, sha256: hash.digest("hex"), modified, stamp, unfinished, parts, continues, tornBytes };
}
