import { basename } from "node:path";
import type { RawFile, SourceProblem } from "@baton/session-import";
import type { MaskOptions } from "@baton/session-redact";
import { noteProblem } from "../problems.ts";
import { openStored } from "../refs/open-stored.ts";
import type { Service, ServiceOptions } from "../service.ts";
import { RecordScanner } from "./record-scanner.ts";
import { scanBytes } from "./scan-bytes.ts";
import { scanConversation } from "./scan-conversation.ts";
import { type FileNote, scanFile } from "./scan-file.ts";
import type { Sighting } from "./sighting.ts";
import { type LiveItem, linkedFilesOf, rawFilesOf } from "./stored-files.ts";

/** The work on one session, as data that can cross to another thread. */
export interface ScanTask {
  item: LiveItem;
  earlier?: SessionNote;
  places: ServiceOptions;
  masking: MaskOptions;
}

export interface SessionNote {
  /** By name, the transcript first. */
  files: [name: string, note: FileNote][];
  /** The names of the files that the others refer to. They never change. */
  linked: string[];
  inConversation: Sighting[];
}

export interface Scanned {
  note: SessionNote;
  isChanged: boolean;
  problems: SourceProblem[];
}

/** Scans every byte that a backup would store of a session, but for those that `earlier` has seen. */
export async function scanOne(service: Service, task: ScanTask, listings: Map<string, unknown>): Promise<Scanned> {
  const { item, earlier, masking } = task;
  const before = new Map(earlier?.files);
  const notes = new Map<string, FileNote>();
  const problems: SourceProblem[] = [];
  const scanner = new RecordScanner(masking);

  async function scanAll(files: RawFile[]): Promise<void> {
    for (const { name, path, read } of files) {
      const [old, how] = [before.get(name), { name: basename(name) }];
      try {
        if (path) notes.set(name, await scanFile(scanner, path, how, old));
        else if (item.stamp && old?.stamp === item.stamp) notes.set(name, old);
        else notes.set(name, { stamp: item.stamp, ...(await scanBytes(scanner, { ...how, stored: read() })) });
      } catch (error) {
        noteProblem(problems, path ?? item.locator, error);
      }
    }
  }

  let linked: RawFile[] = [];
  try {
    const files = await rawFilesOf(service, item, listings);
    await scanAll(files);
    const isSame = [...notes].every(([name, note]) => note === before.get(name));
    if (earlier && isSame && notes.size + earlier.linked.length === before.size)
      return { note: earlier, isChanged: false, problems };
    if (problems.length === 0) linked = await linkedFilesOf(service, item, files);
    await scanAll(linked);
  } catch (error) {
    noteProblem(problems, item.locator, error);
  }

  const note: SessionNote = { files: [...notes], linked: linked.map(({ name }) => name), inConversation: [] };
  if (earlier) {
    const likely = ({ files }: SessionNote): string =>
      JSON.stringify(
        files.flatMap(([, { sightings }]) =>
          sightings.filter((one) => one.isLikely).map((one) => [one.fingerprint, one.count]),
        ),
      );
    const isQuiet = !scanner.sawTellingCommand && likely(note) === likely(earlier);
    // Telling the turns takes the values, which only the files have.
    if (!isQuiet) return scanOne(service, { ...task, earlier: undefined }, listings);
    return { note: { ...note, inConversation: earlier.inConversation }, isChanged: true, problems };
  }
  const known = note.files.flatMap(([, { sightings }]) => sightings.filter(({ isLikely }) => isLikely));
  if (!item.agent || known.length > 0 || scanner.sawTellingCommand)
    note.inConversation = await scanAsRead(service, item, masking, item.agent ? known : undefined);
  return { note, isChanged: true, problems };
}

/** Nothing for a stored session that its reader cannot open: its bytes are scanned, and the list names it. */
export async function scanAsRead(
  service: Service,
  { agent, locator }: Pick<LiveItem, "agent" | "locator">,
  masking: MaskOptions,
  known: readonly Sighting[] | undefined,
): Promise<Sighting[]> {
  const where = { key: agent ? { agent, id: "", locator } : undefined, path: locator };
  const opening = openStored({ ...service, notify() {} }, where, { skip: ["images"], nativeSubagents: true });
  const opened = await (agent ? opening.catch(() => undefined) : opening);
  try {
    return opened ? scanConversation(opened.session, masking, known) : [];
  } finally {
    opened?.close();
  }
}

/** A turn says more than a line of the transcript. Other files' places are all kept. */
export function sightingsIn({ files, inConversation }: SessionNote): Sighting[] {
  const inTurns = new Set(inConversation.map(({ fingerprint }) => fingerprint));
  return inConversation.concat(
    files.flatMap(([, { sightings }], at) => sightings.filter((one) => at > 0 || !inTurns.has(one.fingerprint))),
  );
}
