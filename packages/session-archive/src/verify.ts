import type { Access } from "./access.ts";
import type { Backend } from "./backends/backend.ts";
import { isDamage } from "./errors.ts";
import { groupBy } from "./group-by.ts";
import { hashPrefix } from "./hash-prefix.ts";
import { PIECE_NAME, type SessionKey, sessionTagOf } from "./names.ts";
import { PieceReader } from "./pieces/piece-reader.ts";
import { currentStates, intactStates, latestStates, stateNames } from "./states/read-states.ts";
import type { SessionSummary } from "./states/session-state.ts";
import { type FileRecord, type NamedState, piecesUsedBy } from "./states/state-record.ts";

export interface DamagedSession {
  /** Absent if nothing readable is left that names the session. */
  readonly agent?: string;
  readonly id?: string;
  readonly summary?: SessionSummary;
  /** False if only earlier states are lost. */
  readonly current: boolean;
  /** The files that cannot be read back. */
  readonly files: readonly string[];
  /** What is missing or damaged, as `pieces/NAME` and `states/NAME`. */
  readonly blobs: readonly string[];
}

export interface VerifyOptions {
  readonly only?: SessionKey;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface VerifyReport {
  readonly sessions: number;
  readonly states: number;
  readonly damaged: readonly DamagedSession[];
}

/** Reads every state of every session back. Marks damaged pieces, so that a backup stores their content again. */
export async function verify(access: Access, { only, onProgress }: VerifyOptions): Promise<VerifyReport> {
  const { backend } = access;
  const names = await stateNames(backend, only && backend.names.sessionTag(only));
  const sessions = groupBy(names, sessionTagOf);
  const reader = new PieceReader(backend);
  const damaged: DamagedSession[] = [];
  let done = 0;
  for (const [tag, ofSession] of sessions) {
    const damage = await verifySession(backend, reader, tag, ofSession);
    if (damage) damaged.push(damage);
    onProgress?.(++done, sessions.size);
  }
  const bad = damaged.flatMap(({ blobs }) => blobs.flatMap((blob) => /^pieces\/(.*)/.exec(blob)?.[1] ?? []));
  const marks = [...new Set(bad)].map((name) => ({ name, bytes: Buffer.alloc(0) }));
  // The archive may be read-only, and the report matters more than the marks.
  const mark = async (now: Backend) => now === backend && backend.put("damaged", marks);
  if (marks.length) await access.withLock("shared", mark).catch(() => {});
  return { sessions: sessions.size, states: names.length, damaged };
}

async function verifySession(
  backend: Backend,
  reader: PieceReader,
  tag: string,
  names: string[],
): Promise<DamagedSession | undefined> {
  const unreadable = new Set(names);
  const lost: { file: FileRecord; state: NamedState }[] = [];
  const intact = new Map<string, { file: FileRecord; state: NamedState }>();
  for await (const state of intactStates(backend, names.toReversed())) {
    unreadable.delete(state.name);
    for (const file of state.files) {
      const later = intact.get(file.name);
      if (later && partsOf(later.file, later.state).startsWith(partsOf(file, state))) continue;
      if (await readsBack(reader, file, state)) intact.set(file.name, { file, state });
      else lost.push({ file, state });
    }
  }
  if (!lost.length && !unreadable.size) return undefined;

  const current = currentStates(await latestStates(backend, names)).get(tag);
  const blobs = new Set([...unreadable].map((name) => `states/${name}`));
  const files = new Set<string>();
  let isCurrentLost = !current || unreadable.has(names.at(-1) as string);
  for (const { file, state } of lost) {
    const isCurrent = state.name === current?.name;
    // An earlier file is no loss if a later backup stored the same bytes again.
    const later = isCurrent ? undefined : intact.get(file.name);
    if (later && (await hashPrefix(reader.file(later.file, later.state.pieces), file.size)) === file.sha256) continue;
    isCurrentLost ||= isCurrent;
    files.add(file.name);
    for (const piece of piecesUsedBy(file, state))
      if (!(await reader.pieceIfIntact(piece))) blobs.add(`pieces/${piece}`);
  }
  if (!files.size && !blobs.size) return undefined;
  const { agent, id } = current ?? (await anyPiece(backend, reader, tag)) ?? {};
  return { agent, id, summary: current?.summary, current: isCurrentLost, files: [...files], blobs: [...blobs] };
}

/** A file that only grew has its earlier form's parts at the start of its own, so those need no second reading. */
function partsOf({ parts }: FileRecord, { pieces }: NamedState): string {
  return parts.map(([piece, offset, length]) => `${pieces[piece]?.name} ${offset} ${length};`).join("");
}

async function readsBack(reader: PieceReader, file: FileRecord, { pieces }: NamedState): Promise<boolean> {
  try {
    let size = 0;
    for await (const part of reader.file(file, pieces)) size += part.length;
    return size === file.size;
  } catch (error) {
    if (!isDamage(error)) throw error;
    return false;
  }
}

/** Pieces name their session too, which tells whose state it was that cannot be read. */
async function anyPiece(backend: Backend, reader: PieceReader, tag: string): ReturnType<PieceReader["pieceIfIntact"]> {
  for (const name of await backend.list("pieces", tag)) {
    const piece = PIECE_NAME.test(name) && (await reader.pieceIfIntact(name));
    if (piece) return piece;
  }
  return undefined;
}
