import type { Backend } from "./backends/backend.ts";
import type { Bytes } from "./backup/source.ts";
import { StateBuilder } from "./backup/state-builder.ts";
import { storeAsItIs } from "./backup/store-file.ts";
import { detachFrom } from "./detach.ts";
import { groupBy } from "./group-by.ts";
import { sequenceOf, sessionTagOf } from "./names.ts";
import { Outbox } from "./outbox.ts";
import { PieceReader } from "./pieces/piece-reader.ts";
import { PieceWriter } from "./pieces/piece-writer.ts";
import { intactStates, stateNames } from "./states/read-states.ts";
import { type SessionState, type SessionSummary, type StoredFile, toSessionState } from "./states/session-state.ts";
import { type FileRecord, type NamedState, type StateRecord, serializeState } from "./states/state-record.ts";

export interface StateChange {
  readonly summary?: SessionSummary;
  /** The new bytes of some of the state's `files`. Two of those can have one name. Each may be read more than once. */
  readonly files?: ReadonlyMap<StoredFile, () => Bytes>;
}

export type Change = (state: SessionState) => Promise<StateChange | undefined>;

interface Asked {
  state: NamedState;
  files: readonly StoredFile[];
  change: StateChange | undefined;
}

/**
 * Stores each session with a changed state anew, and removes its old pieces. The new states are durable before an old
 * one goes, so a kill loses nothing, and a second call finishes. Returns how many states changed.
 */
export async function rewrite(backend: Backend, change: Change): Promise<number> {
  const asked: Asked[] = [];
  for await (const state of intactStates(backend, await stateNames(backend))) {
    const shown = toSessionState(state);
    asked.push({ state, files: shown.files, change: await change(shown) });
  }
  const changed = asked.filter((one) => one.change);
  const tags = new Set(changed.map(({ state }) => sessionTagOf(state.name)));
  const isChanging = (name: string): boolean => tags.has(sessionTagOf(name));
  if (tags.size > 0) {
    await detachFrom(backend, tags);
    const oldPieces = (await backend.list("pieces")).filter(isChanging);
    const affected = asked.filter(({ state }) => isChanging(state.name));
    const sessions = [...groupBy(affected, ({ state }) => sessionTagOf(state.name)).values()];
    const kept = await storeAnew(backend, sessions);
    const isOld = (name: string): boolean => !kept.has(name);
    // The marks tell a second call which pieces are still to go, once no state names them.
    await backend.put(
      "damaged",
      oldPieces.filter(isOld).map((name) => ({ name, bytes: Buffer.alloc(0) })),
    );
    await backend.remove("states", affected.map(({ state }) => state.name).filter(isOld));
  }
  await removeMarked(backend);
  return changed.length;
}

/** Returns the names of the new states and of their pieces. */
async function storeAnew(backend: Backend, sessions: Asked[][]): Promise<Set<string>> {
  const [oldReader, newReader] = [new PieceReader(backend), new PieceReader(backend)];
  const outbox = new Outbox(backend, (pieces) => backend.remove("damaged", pieces));
  const writer = new PieceWriter(backend.names, newReader, outbox, []);
  const names = new Set<string>();
  for (const states of sessions) {
    let previous: Pick<StateRecord, "files" | "pieces"> | undefined;
    for (const { state, files: shown, change } of states) {
      const builder = new StateBuilder(state, writer, previous?.pieces ?? []);
      const files: FileRecord[] = [];
      for (const [at, file] of state.files.entries()) {
        const read = change?.files?.get(shown[at] as StoredFile) ?? (() => oldReader.file(file, state.pieces));
        const earlier = previous?.files.find(({ name, damaged }) => name === file.name && damaged === file.damaged);
        const { size, sha256, parts } = await storeAsItIs({ ...file, read }, builder, earlier);
        files.push({ ...file, size, sha256, parts });
      }
      previous = await builder.finish(files);
      const next = { ...state, summary: change?.summary ?? state.summary, ...previous };
      const { name, content } = serializeState(backend.names, next, sequenceOf(state.name));
      await outbox.add("states", name, content);
      for (const one of [name, ...next.pieces.flatMap((piece) => [piece.name, ...piece.bases])]) names.add(one);
    }
  }
  await outbox.flush();
  return names;
}

async function removeMarked(backend: Backend): Promise<void> {
  const marked = new Set(await backend.list("damaged"));
  if (marked.size === 0) return;
  for await (const { pieces } of intactStates(backend, await stateNames(backend))) {
    for (const name of pieces.flatMap((piece) => [piece.name, ...piece.bases])) marked.delete(name);
  }
  for (const kind of ["pieces", "damaged"] as const) await backend.remove(kind, [...marked]);
}
