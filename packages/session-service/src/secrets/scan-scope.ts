import { hash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { locatorOf } from "@baton/session-backup";
import { ThreadPool } from "@baton/session-catalog";
import { AGENTS, type OtherCopy, type SourceProblem } from "@baton/session-import";
import type { MaskOptions } from "@baton/session-redact";
import manifest from "../../package.json" with { type: "json" };
import { noteProblem, onePerPlace } from "../problems.ts";
import { placesOf, type Service } from "../service.ts";
import { maskOptions } from "../way-out/mask-options.ts";
import { eachArchive, ownerOfState } from "./archived-files.ts";
import { RecordScanner } from "./record-scanner.ts";
import { type ArchiveNote, type ArchiveScan, scanArchive } from "./scan-archive.ts";
import type { FileNote } from "./scan-file.ts";
import { scanHistory } from "./scan-history.ts";
import { type Scanned, type ScanTask, type SessionNote, scanOne, sightingsIn } from "./scan-one.ts";
import { type Scope, type ScopeOptions, type SessionAddress, scopeOf } from "./scope.ts";
import { canReuse, type Sighting, type Wanted, withoutValues } from "./sighting.ts";
import { type LiveItem, otherCopies } from "./stored-files.ts";

export interface ScanOptions extends ScopeOptions {
  onProgress?(progress: { done: number; total: number }): void;
}

/** What one session's files, one archive's states of it, or one prompt history holds. */
export interface Holding {
  address: SessionAddress;
  /** The session's locator, the history's path, or the archive's location. */
  store: string;
  sightings: Sighting[];
}

export interface ScopeScan {
  scope: Scope;
  masking: MaskOptions;
  holdings: Holding[];
  problems: SourceProblem[];
}

interface Work extends ScopeScan {
  service: Service;
  /** Names all that a note depends on, besides the bytes. */
  version: string;
  wanted?: Wanted;
  /** Counts one more session as done, with so many known to be left. */
  step(left: number): Promise<void>;
}

interface SessionJob extends Pick<ScanTask, "item" | "earlier"> {
  address: SessionAddress;
  bytes: number;
  canCross: boolean;
}

/** Scans sessions, prompt histories and archives. The sightings of the `wanted` secrets come with their values. */
export async function scanScope(service: Service, options: ScanOptions, wanted?: Wanted): Promise<ScopeScan> {
  const { onProgress, ...scopeOptions } = options;
  const masking = maskOptions(service);
  const scope = await scopeOf(service, scopeOptions);
  const version = hash("sha256", JSON.stringify([manifest.version, masking]), "base64");
  let done = 0;
  async function step(left: number): Promise<void> {
    onProgress?.({ done: ++done, total: done + left });
    await nextTurn();
    options.signal?.throwIfAborted();
  }
  const work: Work = { service, scope, masking, version, wanted, step, holdings: [], problems: [] };
  await scanSessions(work);
  await scanHistories(work);
  await scanArchives(work);
  return { scope, masking, holdings: work.holdings, problems: onePerPlace([...work.problems, ...scope.problems]) };
}

async function scanSessions(work: Work): Promise<void> {
  const { service, scope, masking, version, wanted, step, holdings, problems } = work;
  const notes = scope.snapshot.byteNotes<SessionNote>(version);
  const places = placesOf(service);
  const listings = new Map<string, unknown>();
  const worker = new URL("./scan-worker.js", import.meta.url);
  const pool = new ThreadPool(worker, (task: ScanTask) => scanOne(service, task, listings));
  function jobFor(address: SessionAddress, item: LiveItem): SessionJob {
    const noted = notes.get(item.locator);
    const earlier = noted && canReuse(sightingsIn(noted), wanted) ? noted : undefined;
    const canCross = AGENTS.some(({ name }) => name === item.agent);
    return { address, item, earlier, bytes: earlier ? 0 : item.size, canCross };
  }
  const scan = ({ item, earlier, bytes, canCross }: SessionJob): Promise<Scanned> =>
    pool.run({ item, earlier, places, masking }, { bytes, canCross });
  const all = scope.sessions.flatMap(({ address, items }) => items.map((item) => jobFor(address, item)));
  pool.expect(all.reduce((sum, { bytes, canCross }) => sum + (canCross ? bytes : 0), 0));
  let left = all.length;
  try {
    for await (const [{ address, item }, scanned] of pool.map(all, scan)) {
      holdings.push({ address, store: item.locator, sightings: sightingsIn(scanned.note) });
      problems.push(...scanned.problems);
      if (scanned.isChanged && scanned.problems.length === 0)
        notes.set(item.locator, withoutValues(scanned.note), { isSession: true });
      await step(--left);
    }
  } finally {
    notes.flush();
  }
}

async function scanHistories({ service, scope, masking, version, wanted, holdings, problems }: Work): Promise<void> {
  const notes = scope.snapshot.byteNotes<FileNote>(version);
  const scanner = new RecordScanner(masking);
  const isRead = ({ history, isOutput }: OtherCopy): boolean => Boolean(history || (isOutput && scope.isWhole));
  for (const copy of await otherCopies(service, scope.source, problems, isRead)) {
    const { path, agent } = copy;
    try {
      const noted = notes.get(path);
      const note = await scanHistory(scanner, copy, noted && canReuse(noted.sightings, wanted) ? noted : undefined);
      if (note !== noted) notes.set(path, withoutValues(note));
      const sightings = note.sightings.filter(({ owners = [] }) => scope.takesIn(owners));
      holdings.push({ address: { id: "", source: agent, cwd: "", path }, store: path, sightings });
    } catch (error) {
      noteProblem(problems, path, error);
    }
  }
  notes.flush();
}

async function scanArchives(work: Work): Promise<void> {
  const { service, scope, version, step, holdings, problems } = work;
  const notes = scope.snapshot.byteNotes<ArchiveNote>(version);
  await eachArchive(service, problems, async (archive) => {
    const store = archive.location;
    const onSession: ArchiveScan["onSession"] = (key, found, left) => {
      const { agent, id } = ownerOfState(key);
      const address = scope.byId.get(id) ?? { id, source: agent, cwd: "", path: locatorOf(key) };
      const sightings = found.map((one) => (one.entryId ? one : { ...one, place: `${one.place} in ${store}` }));
      holdings.push({ address, store, sightings });
      return step(left);
    };
    notes.set(store, withoutValues(await scanArchive(service, archive, { ...work, onSession }, notes.get(store))));
  });
  notes.flush();
}
