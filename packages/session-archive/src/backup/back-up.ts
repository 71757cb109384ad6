import { homedir, hostname } from "node:os";
import type { Backend } from "../backends/backend.ts";
import { machineTagOf, sequenceOf, sessionTagOf } from "../names.ts";
import { Outbox } from "../outbox.ts";
import { PieceReader } from "../pieces/piece-reader.ts";
import { PieceWriter } from "../pieces/piece-writer.ts";
import { currentStates, latestStates, stateNames } from "../states/read-states.ts";
import { type NamedState, type StateRecord, serializeState } from "../states/state-record.ts";
import type { SourceSession } from "./source.ts";
import { type BackupProblem, changedFiles, type IsUsable, type StoredPieces, storeSession } from "./store-session.ts";

export interface BackupOptions {
  /** With `home`, tells this writer's states from others'. The host name by default. */
  readonly machine?: string;
  readonly home?: string;
  /** Stores sessions even if they were forgotten, and lifts that mark. */
  readonly includeForgotten?: boolean;
  /** After each session. */
  readonly onProgress?: (report: BackupReport) => void;
}

export interface BackupReport {
  /** Sessions that got a new state. */
  readonly stored: number;
  readonly unchanged: number;
  /** Sessions that were left out because they were forgotten. */
  readonly forgotten: number;
  /** By how much the archive grew. */
  readonly addedBytes: number;
  readonly problems: readonly BackupProblem[];
}

export async function backUp(
  backend: Backend,
  sessions: AsyncIterable<SourceSession> | Iterable<SourceSession>,
  { machine = hostname(), home = homedir(), includeForgotten, onProgress }: BackupOptions,
): Promise<BackupReport> {
  // States before pieces: another writer adds them in the other order, so no listed state seems to lack a piece.
  const names = await stateNames(backend);
  const present = new Set(await backend.list("pieces"));
  const damaged = new Set(await backend.list("damaged"));
  const forgotten = new Set(await backend.list("forgotten"));
  const isUsable: IsUsable = (piece) => present.has(piece) && !damaged.has(piece);
  const lastSequence = new Map(names.map((name) => [sessionTagOf(name), sequenceOf(name)]));
  const ownTag = backend.names.machineTag(machine, home);
  const latestFrom = (own: boolean) =>
    latestStates(
      backend,
      names.filter((name) => (machineTagOf(name) === ownTag) === own),
    );
  const own = currentStates(await latestFrom(true));

  const outbox = new Outbox(backend, (pieces) =>
    backend.remove(
      "damaged",
      pieces.filter((piece) => damaged.has(piece)),
    ),
  );
  // Made by the first change, so that a backup with nothing new reads no more than its own states.
  let stored: (StoredPieces & { others: Map<string, NamedState> }) | undefined;
  const loadStored = async () => {
    const others = await latestFrom(false);
    const known = [...own.values(), ...others].flatMap(({ pieces }) => pieces).filter(({ name }) => isUsable(name));
    const reader = new PieceReader(backend);
    return { reader, writer: new PieceWriter(backend.names, reader, outbox, known), others: currentStates(others) };
  };

  const problems: BackupProblem[] = [];
  const storeOne = async (session: SourceSession): Promise<"stored" | "unchanged" | "forgotten"> => {
    const tag = backend.names.sessionTag(session);
    if (forgotten.has(tag)) {
      if (!includeForgotten) return "forgotten";
      await backend.remove("forgotten", [tag]);
    }
    if (!changedFiles(session, own.get(tag), isUsable).length) return "unchanged";
    stored ??= await loadStored();
    const files = [...session.files, ...((await session.linkedFiles?.()) ?? [])];
    const next = await storeSession({ ...session, files }, own.get(tag) ?? stored.others.get(tag), stored, isUsable);
    problems.push(...next.problems);
    // A file that stays unreadable would otherwise add the same state on each run.
    const isSame = contentOf(next) === contentOf(own.get(tag));
    if (!next.files.length || isSame) return "unchanged";
    const state = { agent: session.agent, id: session.id, machine, home, storedAt: new Date().toISOString(), ...next };
    const { name, content } = serializeState(backend.names, state, (lastSequence.get(tag) ?? 0) + 1);
    await outbox.add("states", name, content);
    return "stored";
  };

  const counts = { stored: 0, unchanged: 0, forgotten: 0 };
  const report = (): BackupReport => ({ ...counts, addedBytes: outbox.storedBytes, problems });
  try {
    for await (const session of sessions) {
      counts[await storeOne(session)]++;
      onProgress?.(report());
    }
  } finally {
    // Also after a failure of the caller's: the sessions before it are kept, and no write outlives the lock.
    await outbox.flush();
  }
  return report();
}

function contentOf(state: Pick<StateRecord, "files" | "pieces"> | undefined): string {
  const files = state?.files.map(({ name, stamp, sha256, unfinished }) => [name, stamp, sha256, unfinished]);
  return JSON.stringify([files, state?.pieces.map(({ name }) => name)]);
}
