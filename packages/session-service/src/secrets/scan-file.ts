import { hash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import type { SecretScanner } from "@baton/session-redact";
import { isSettled, openBytes } from "@baton/session-store";
import { type BytesToScan, scanBytes } from "./scan-bytes.ts";
import type { Sighting } from "./sighting.ts";

/** So much of a file's start, and of what came before its end, must be the same for it to count as grown. */
const COMPARED_BYTES = 4096;

/** What a scan found in one file. It holds while the stamp is the same. */
export interface FileNote {
  stamp?: string;
  sightings: Sighting[];
  /** Where to go on once the file has grown. */
  end?: { size: number; lines: number; digest: string };
}

/** Changes with every write, and is undefined just after one. */
export function stampOf(path: string): string | undefined {
  const stats = statSync(path);
  return isSettled(stats) ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : undefined;
}

export const readStream = (path: string, range?: { start: number; end: number }): AsyncIterable<Buffer> =>
  createReadStream(path, { ...range, highWaterMark: Math.min(Math.max(statSync(path).size, 1 << 14), 1 << 20) });

/** Gives `earlier` itself for a file that is as it was, and of one that has grown reads only the new lines. */
export async function scanFile(
  scanner: SecretScanner,
  path: string,
  how: Pick<BytesToScan, "name" | "ownerFields">,
  earlier?: FileNote,
): Promise<FileNote> {
  const stamp = stampOf(path);
  if (stamp && earlier?.stamp === stamp) return earlier;
  const { size } = statSync(path);
  const { end, sightings: known = [] } = earlier ?? {};
  const from = end && end.size < size && end.digest === digestOf(path, end.size) ? end : undefined;
  const stored = size > 0 ? readStream(path, { start: from?.size ?? 0, end: size - 1 }) : [];
  const { sightings, lines } = await scanBytes(scanner, {
    ...how,
    stored,
    earlier: from && { lines: from.lines, sightings: known },
  });
  const canGoOn = lines !== undefined && path.endsWith(".jsonl");
  return { stamp, sightings, end: canGoOn ? { size, lines, digest: digestOf(path, size) } : undefined };
}

function digestOf(path: string, size: number): string {
  const file = openBytes(path);
  try {
    const length = Math.min(size, COMPARED_BYTES);
    const parts = [Buffer.from(`${file.stats.ino}`), file.read(0, length), file.read(size - length, length)];
    return hash("sha256", Buffer.concat(parts), "base64");
  } finally {
    file.close();
  }
}
