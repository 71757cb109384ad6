import type { Backend } from "./backends/backend.ts";
import { isDamage } from "./errors.ts";
import { sequenceOf, sessionTagOf } from "./names.ts";
import { Outbox } from "./outbox.ts";
import { PieceReader } from "./pieces/piece-reader.ts";
import { PieceWriter } from "./pieces/piece-writer.ts";
import { intactStates, stateNames } from "./states/read-states.ts";
import { type NamedState, type PieceRecord, serializeState } from "./states/state-record.ts";

/** Stores again, without those bases, each piece of another session that copies from one of these. */
export async function detachFrom(backend: Backend, tags: ReadonlySet<string>): Promise<void> {
  const isDependent = ({ bases }: PieceRecord) => bases.some((base) => tags.has(sessionTagOf(base)));
  const others = (await stateNames(backend)).filter((name) => !tags.has(sessionTagOf(name)));
  const dependents: NamedState[] = [];
  const known = new Map<string, PieceRecord>();
  for await (const state of intactStates(backend, others)) {
    if (state.pieces.some(isDependent)) dependents.push(state);
    for (const piece of state.pieces) known.set(piece.name, piece);
  }
  const reader = new PieceReader(backend);
  const outbox = new Outbox(backend);
  // A dependent piece stays, and may serve as a base: its own bytes are its session's, and need no other piece.
  const writer = new PieceWriter(backend.names, reader, outbox, known.values());
  const replacements = new Map<string, PieceRecord>();
  const replaced: string[] = [];
  for (const state of dependents) {
    for (const piece of state.pieces.filter((piece) => isDependent(piece) && !replacements.has(piece.name))) {
      try {
        replacements.set(piece.name, await writer.write(state, await reader.content(piece.name)));
      } catch (error) {
        // It cannot be read with the base either, so nothing more is lost.
        if (!isDamage(error)) throw error;
      }
    }
    const pieces = state.pieces.map((piece) => replacements.get(piece.name) ?? piece);
    const { name, content } = serializeState(backend.names, { ...state, pieces }, sequenceOf(state.name));
    if (name === state.name) continue;
    await outbox.add("states", name, content);
    replaced.push(state.name);
  }
  await outbox.flush();
  await backend.remove("states", replaced);
}
