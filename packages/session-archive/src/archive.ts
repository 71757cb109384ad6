import type { Backend } from "./backends/backend.ts";
import { FolderBackend } from "./backends/folder.ts";
import { type BackupOptions, type BackupReport, backUp } from "./backup/back-up.ts";
import type { SourceSession } from "./backup/source.ts";
import { SessionArchiveError } from "./errors.ts";
import { forget } from "./forget.ts";
import { parseLocation } from "./location.ts";
import { contentHash, type SessionKey, sessionTag, sessionTagOf } from "./names.ts";
import { PieceReader } from "./pieces/piece-reader.ts";
import { type RestoreOutcome, restoreFile } from "./restore-file.ts";
import { currentStates, intactStates, latestStates, stateNames, unpackState } from "./states/read-states.ts";
import { type SessionState, type StoredFile, toSessionState } from "./states/session-state.ts";
import type { NamedState } from "./states/state-record.ts";
import { type VerifyOptions, type VerifyReport, verify } from "./verify.ts";

export interface OpenArchiveOptions {
  /** Without it, a location that holds no archive is the error `no-archive`. */
  readonly create?: boolean;
  /** How long to wait for a database to answer. 15 seconds by default. */
  readonly connectTimeoutMs?: number;
}

export interface RestoreTarget {
  /** Nothing is written outside it, whatever the name says, nor through a link without `followLinks`. */
  readonly folder: string;
  /** In place of the file's own name and time. */
  readonly name?: string;
  readonly modified?: number;
  /** False for a scratch copy, which need not outlast a power cut. */
  readonly durable?: boolean;
  /** Goes through the links that are in the folder, also where they lead out of it. */
  readonly followLinks?: boolean;
}

export interface Archive {
  /** Without any password. */
  readonly location: string;
  /** Stores what is new. Each session is stored whole or not at all, and all are durable on return. */
  backUp(
    sessions: AsyncIterable<SourceSession> | Iterable<SourceSession>,
    options?: BackupOptions,
  ): Promise<BackupReport>;
  /** Differs whenever `sessions` would. Reads only names. */
  revision(): Promise<string>;
  /** The current state of each session, or of `only` that one, among those from `machine` if given. Reads no piece. */
  sessions(options?: {
    readonly only?: SessionKey;
    readonly machine?: string;
    /** Hears how many sessions have no state that can be read. */
    readonly onDamaged?: (count: number) => void;
    /** Hears of the other machines' latest states of those sessions. */
    readonly onOthers?: (states: SessionState[]) => void;
  }): Promise<SessionState[]>;
  /** All states of a session, from every machine, oldest first. */
  states(key: SessionKey): Promise<SessionState[]>;
  /** Checks each piece before giving any of it, and the whole file at the end. Throws `damaged`. */
  read(state: SessionState, file: StoredFile): AsyncIterable<Uint8Array>;
  /** Never replaces a file. */
  restore(state: SessionState, file: StoredFile, target: RestoreTarget): Promise<RestoreOutcome>;
  verify(options?: VerifyOptions): Promise<VerifyReport>;
  /** Removes all of a session, and has later backups leave it out. Returns how many states it had. */
  forget(key: SessionKey): Promise<number>;
  close(): Promise<void>;
}

/** Opens the archive in a folder, or at a `postgres://` URL. */
export async function openArchive(location: string, options: OpenArchiveOptions = {}): Promise<Archive> {
  const { create = false, connectTimeoutMs = 15_000 } = options;
  const { kind, shown } = parseLocation(location);
  if (kind === "folder") return archiveOn(await FolderBackend.open(shown, create));
  const { PostgresBackend } = await import("./backends/postgres.ts");
  return archiveOn(await PostgresBackend.open(location, shown, create, connectTimeoutMs));
}

function archiveOn(backend: Backend): Archive {
  let reader = new PieceReader(backend);
  let lastRead: NamedState | undefined;

  async function* read({ name }: SessionState, file: StoredFile): AsyncGenerator<Uint8Array> {
    const state = lastRead?.name === name ? lastRead : unpackState(name, (await backend.get("states", [name]))[0]);
    lastRead = state;
    const record = state.files.find((stored) => stored.name === file.name && stored.sha256 === file.sha256);
    if (!record) throw new SessionArchiveError("damaged", `states/${name} has no file ${file.name}`);
    yield* reader.file(record, state.pieces);
  }

  return {
    location: backend.location,
    backUp: (sessions, options = {}) => backend.withLock("shared", () => backUp(backend, sessions, options)),
    revision: async () => contentHash(Buffer.from((await stateNames(backend)).join())),
    async sessions({ only, machine, onDamaged, onOthers } = {}) {
      const names = await stateNames(backend, only && sessionTag(only));
      const latest = await latestStates(backend, names);
      const damaged = new Set(names.map(sessionTagOf)).size - currentStates(latest).size;
      if (damaged > 0) onDamaged?.(damaged);
      const wanted = latest.filter((state) => machine === undefined || state.machine === machine);
      const current = new Set(currentStates(wanted).values());
      onOthers?.(wanted.filter((state) => !current.has(state)).map(toSessionState));
      return [...current].map(toSessionState);
    },
    async states(key) {
      const states: SessionState[] = [];
      for await (const state of intactStates(backend, await stateNames(backend, sessionTag(key)))) {
        states.push(toSessionState(state));
      }
      return states;
    },
    read,
    restore: (state, file, { folder, name = file.name, modified = file.modified, ...how }) =>
      restoreFile(folder, { ...file, name, modified }, read(state, file), how),
    verify: (options = {}) => verify(backend, options),
    async forget(key) {
      reader = new PieceReader(backend);
      lastRead = undefined;
      return backend.withLock("exclusive", () => forget(backend, key));
    },
    close: () => backend.close(),
  };
}
