import { buffer } from "node:stream/consumers";
import { isJsonObject } from "@baton/session-format";
import { contentOf } from "@baton/session-import";
import type { FoundSecret, SecretScanner } from "@baton/session-redact";
import { unlessFailing } from "@baton/session-store";
import { lineBlocks, NEWLINE } from "./line-blocks.ts";
import { type Sighting, Sightings } from "./sighting.ts";

const IMAGE = /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)/s;
const DOCUMENT = /\.json(\.gz|\.zst)?$/;

export interface BytesToScan {
  /** What places call it. */
  name: string;
  stored: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Set if the bytes go on from an earlier scan. */
  earlier?: { lines: number; sightings: Sighting[] };
  ownerFields?: readonly string[];
}

export interface ScannedBytes {
  sightings: Sighting[];
  /** Set if a later scan can go on from here, as the bytes are plain and end with a whole line. */
  lines?: number;
}

/** Scans JSON by its fields, and whatever is not JSON as text, damaged lines included. */
export async function scanBytes(scanner: SecretScanner, bytes: BytesToScan): Promise<ScannedBytes> {
  const { name, earlier, ownerFields } = bytes;
  const sightings = new Sightings(earlier?.sightings);
  const { compression, head, content } = await contentOf(bytes.stored, name);
  const isImage = IMAGE.test(head.toString("latin1", 0, 12));
  let lines = earlier?.lines ?? 0;

  function scanRecord(record: unknown, place: string): boolean {
    // One that is nested too deep to walk is scanned as text.
    const found = record === undefined ? undefined : unlessFailing(() => scanner.scanJson(record));
    for (const one of found ?? []) sightings.add(one, { place, owners: ownersOf(record, ownerFields) });
    return found !== undefined;
  }
  /** `text` is the last lines that were counted. */
  function scanText(text: string[]): void {
    const lineOf = ({ values: [value = ""] }: FoundSecret): number =>
      lines -
      text.length +
      1 +
      Math.max(
        text.findIndex((line) => line.includes(value)),
        0,
      );
    const places = new Map<string, string>();
    for (const one of text.length > 0 ? scanner.scan(text.join("\n")) : []) {
      const place = places.get(one.fingerprint) ?? `${name}, line ${lineOf(one)}`;
      places.set(one.fingerprint, place);
      sightings.add(one, { place });
    }
    text.length = 0;
  }

  const document = DOCUMENT.test(name) && !earlier ? await buffer(content) : undefined;
  const parsed = document && parseJson(document.toString());
  if ([parsed].flat().every((record) => scanRecord(record, name))) return { sightings: sightings.all };

  let isWhole = !compression && !document && !isImage;
  for await (const block of lineBlocks(document ? [document] : content)) {
    if (isImage) continue;
    const text: string[] = [];
    for (let start = 0, end = 0; start < block.length; start = end + 1) {
      end = block.indexOf(NEWLINE, start);
      if (end === -1) [end, isWhole] = [block.length, false];
      const line = block.toString("utf8", start, end);
      const record = line.startsWith("{") ? parseJson(line) : undefined;
      if (scanRecord(record, `${name}, line ${lines + 1}`)) scanText(text);
      else text.push(line);
      lines++;
    }
    scanText(text);
  }
  return { sightings: sightings.all, lines: isWhole ? lines : undefined };
}

export const parseJson = (json: string): unknown => unlessFailing(() => JSON.parse(json));

export function ownersOf(record: unknown, fields: readonly string[] | undefined): string[] | undefined {
  return isJsonObject(record)
    ? fields?.map((field) => record[field]).filter((one) => typeof one === "string")
    : undefined;
}
