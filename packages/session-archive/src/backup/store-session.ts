import { posix } from "node:path";
import { codeOf } from "@baton/session-store";
import { reasonOf, SessionArchiveError } from "../errors.ts";
import { groupBy } from "../group-by.ts";
import type { SessionKey } from "../names.ts";
import type { PieceReader } from "../pieces/piece-reader.ts";
import type { PieceWriter } from "../pieces/piece-writer.ts";
import { type FileRecord, piecesUsedBy, type StateRecord } from "../states/state-record.ts";
import type { SourceFile, SourceSession } from "./source.ts";
import { StateBuilder } from "./state-builder.ts";
import { isUpToDate, storeFile } from "./store-file.ts";

/** An original that was not stored as the good file of its name. Any earlier one stays that. */
export interface BackupProblem extends SessionKey {
  readonly file: string;
  readonly kind: "truncated" | "damaged" | "unreadable";
  /** For an unreadable file. */
  readonly reason?: string;
}

export interface StoredPieces {
  readonly reader: PieceReader;
  readonly writer: PieceWriter;
}

/** Whether a piece is there and not known to be damaged. */
export type IsUsable = (pieceName: string) => boolean;

/** The session's files that the state lacks, has in an older form, or can no longer give back. */
export function changedFiles(session: SourceSession, state: StateRecord | undefined, isUsable: IsUsable): SourceFile[] {
  const records = groupBy(state?.files ?? [], ({ name }) => name);
  const isStored = (file: SourceFile) =>
    state && records.get(file.name)?.every((old) => isUpToDate(old, file) && piecesUsedBy(old, state).every(isUsable));
  return session.files.filter((file) => !isStored(file));
}

export async function storeSession(
  session: SourceSession,
  previous: StateRecord | undefined,
  { reader, writer }: StoredPieces,
  isUsable: IsUsable,
): Promise<Pick<StateRecord, "summary" | "files" | "pieces"> & { problems: BackupProblem[] }> {
  const { agent, id } = session;
  const builder = new StateBuilder(session, writer, previous?.pieces ?? []);
  const records = groupBy(withoutMoved(previous?.files ?? [], session.files), ({ name }) => name);
  const problems: BackupProblem[] = [];
  for (const file of changedFiles(session, previous, isUsable)) {
    const record = records.get(file.name)?.find(({ damaged }) => !damaged);
    const isSound = previous && record && piecesUsedBy(record, previous).every(isUsable);
    const earlier = isSound ? { record, read: () => reader.file(record, previous.pieces) } : undefined;
    try {
      const outcome = await storeFile(file, builder, earlier);
      records.set(file.name, outcome.records);
      if (outcome.problem) problems.push({ agent, id, file: file.name, kind: outcome.problem });
    } catch (error) {
      if (error instanceof SessionArchiveError) throw error;
      // An agent may delete a file between its being listed and read, which is no fault.
      if (codeOf(error) === "ENOENT") continue;
      problems.push({ agent, id, file: file.name, kind: "unreadable", reason: reasonOf(error) });
    }
  }
  // The summary describes the good files, which the first original no longer is if it has a problem.
  const isSpoilt = problems.some(({ file }) => file === session.files[0]?.name);
  const summary = (isSpoilt && previous?.summary) || ((await session.summarize?.()) ?? {});
  // The session's own order comes first, as its first file is the one to open.
  const names = new Set([...session.files.map(({ name }) => name), ...records.keys()]);
  return { summary, ...(await builder.finish([...names].flatMap((name) => records.get(name) ?? []))), problems };
}

/** A file that is gone stays in the state, unless it only moved to another folder or was compressed. */
function withoutMoved(stored: readonly FileRecord[], present: readonly SourceFile[]): FileRecord[] {
  const stem = (name: string) => posix.basename(name).replace(/\.(gz|zst)$/, "");
  const storedNames = new Set(stored.map(({ name }) => name));
  const presentNames = new Set(present.map(({ name }) => name));
  const arrived = new Set(present.filter(({ name }) => !storedNames.has(name)).map(({ name }) => stem(name)));
  return stored.filter(({ name }) => presentNames.has(name) || !arrived.has(stem(name)));
}
