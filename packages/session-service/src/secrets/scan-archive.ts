import { basename } from "node:path";
import type { Archive, SessionKey } from "@baton/session-archive";
import { locatorOf } from "@baton/session-backup";
import { problemAt, type SourceProblem } from "@baton/session-import";
import type { MaskOptions } from "@baton/session-redact";
import type { Service } from "../service.ts";
import { archivedFiles, isInScope, ownerOfState } from "./archived-files.ts";
import { RecordScanner } from "./record-scanner.ts";
import { scanBytes } from "./scan-bytes.ts";
import { scanAsRead } from "./scan-one.ts";
import type { Scope } from "./scope.ts";
import { canReuse, type Sighting, type Wanted } from "./sighting.ts";

interface ArchivedNote extends SessionKey {
  /** That of the archive when the session was last scanned. */
  revision?: string;
  /** By hash. A file that is the start of another has none of its own, and holds as long as that one is there. */
  files?: Record<string, { sightings: Sighting[]; starts: string[] }>;
  inConversation?: Sighting[];
}

export interface ArchiveNote {
  revision: string;
  sessions: ArchivedNote[];
}

export interface ArchiveScan {
  scope: Scope;
  masking: MaskOptions;
  wanted?: Wanted;
  problems: SourceProblem[];
  onSession(key: SessionKey, sightings: Sighting[], left: number): Promise<void>;
}

/** Scans every state of the sessions in scope, but for the files that `earlier` has seen. */
export async function scanArchive(
  service: Service,
  archive: Archive,
  scan: ArchiveScan,
  earlier?: ArchiveNote,
): Promise<ArchiveNote> {
  const { scope, wanted } = scan;
  const revision = await archive.revision();
  const before = new Map(earlier?.sessions.map((one) => [locatorOf(one), one]));
  const sessions: ArchivedNote[] =
    earlier?.revision === revision
      ? earlier.sessions
      : (await archive.sessions()).map(({ agent, id }) => ({ ...before.get(locatorOf({ agent, id })), agent, id }));
  const chosen = sessions.filter((one) => isInScope(scope, one));
  for (const [at, note] of chosen.entries()) {
    if (!canReuse(sightingsIn(note), wanted)) note.revision = note.files = undefined;
    if (note.revision !== revision && (await update(service, archive, note, scan))) note.revision = revision;
    await scan.onSession(note, sightingsIn(note), chosen.length - at - 1);
  }
  return { revision, sessions };
}

const sightingsIn = ({ files = {}, inConversation = [] }: ArchivedNote): Sighting[] =>
  inConversation.concat(Object.values(files).flatMap(({ sightings }) => sightings));

/** False if some of it could not be read. */
async function update(
  service: Service,
  archive: Archive,
  note: ArchivedNote,
  { scope, masking, problems }: ArchiveScan,
): Promise<boolean> {
  const states = await archive.states(note);
  const present = new Set(states.flatMap(({ files }) => files.map(({ sha256 }) => sha256)));
  const files = Object.fromEntries(Object.entries(note.files ?? {}).filter(([sha256]) => present.has(sha256)));
  const done = new Set(Object.entries(files).flatMap(([sha256, { starts }]) => [sha256, ...starts]));
  const scanner = new RecordScanner(masking);
  const problemCount = problems.length;
  let isChanged = Object.keys(files).length !== Object.keys(note.files ?? {}).length;
  for (const { file, bytes, starts } of archivedFiles(archive, states, (sha256) => done.has(sha256))) {
    try {
      const { sightings } = await scanBytes(scanner, { name: basename(file.name), stored: bytes });
      for (const sha256 of starts) delete files[sha256];
      files[file.sha256] = { sightings, starts };
      isChanged = true;
    } catch (error) {
      problems.push(problemAt(`${file.name} in ${archive.location}`, error));
    }
    for (const sha256 of [file.sha256, ...starts]) done.add(sha256);
  }
  note.files = files;
  const locator = locatorOf(note);
  const isOnlyArchived = scope.byId.get(ownerOfState(note).id)?.path === locator;
  if (isChanged) {
    const known = sightingsIn({ ...note, inConversation: [] }).filter(({ isLikely }) => isLikely);
    const isWorthReading = isOnlyArchived && (known.length > 0 || scanner.sawTellingCommand);
    note.inConversation = isWorthReading ? await scanAsRead(service, { ...note, locator }, masking, known) : [];
  }
  return problems.length === problemCount;
}
