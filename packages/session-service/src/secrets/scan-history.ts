import { basename } from "node:path";
import { type OtherCopy, readCells } from "@baton/session-import";
import type { SecretScanner } from "@baton/session-redact";
import { ownersOf } from "./scan-bytes.ts";
import { type FileNote, scanFile, stampOf } from "./scan-file.ts";
import { Sightings } from "./sighting.ts";
import { databaseFiles } from "./stored-files.ts";

/** Scans one file or database of an agent's prompts. Gives `earlier` itself if that is as it was. */
export async function scanHistory(scanner: SecretScanner, copy: OtherCopy, earlier?: FileNote): Promise<FileNote> {
  const { path, tables, history } = copy;
  const name = basename(path);
  if (!tables) return scanFile(scanner, path, { name, ...history }, earlier);
  const stamps = databaseFiles(path).map(stampOf);
  const stamp = stamps.every(Boolean) ? stamps.join() : undefined;
  if (stamp && earlier?.stamp === stamp) return earlier;
  const sightings = new Sightings();
  await readCells(path, tables, (cells, table) => {
    const row = Object.fromEntries(Array.from(cells, ([column, bytes]) => [column, bytes.toString()]));
    for (const found of scanner.scanJson(row))
      sightings.add(found, { place: `${name}, ${table}`, owners: ownersOf(row, history?.ownerFields) });
  });
  return { stamp, sightings: sightings.all };
}
