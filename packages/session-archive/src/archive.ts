import { Access, type AccessOptions, type Encryption } from "./access.ts";
import type { Backend, Storage } from "./backends/backend.ts";
import { FolderStorage } from "./backends/folder.ts";
import { type BackupOptions, type BackupReport, backUp } from "./backup/back-up.ts";
import type { SourceSession } from "./backup/source.ts";
import { SessionArchiveError } from "./errors.ts";
import { forget } from "./forget.ts";
import { parseLocation } from "./location.ts";
import { type SessionKey, sessionTagOf, shortHash } from "./names.ts";
import { PieceReader } from "./pieces/piece-reader.ts";
import { type RestoreOutcome, restoreFile } from "./restore-file.ts";
import { type Change, rewrite } from "./rewrite.ts";
import { currentStates, intactStates, latestStates, stateNames, unpackState } from "./states/read-states.ts";
import { type SessionState, type StoredFile, toSessionState } from "./states/session-state.ts";
import type { NamedState } from "./states/state-record.ts";
import { type VerifyOptions, type VerifyReport, verify } from "./verify.ts";

export interface OpenArchiveOptions extends AccessOptions {
  /** For a database: the PG variables and HOME, which mean what they do to psql. */
  readonly env?: Readonly<Record<string, string | undefined>>;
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
  /** Gives the test for whether a session was forgotten here. */
  forgotten(): Promise<(key: SessionKey) => boolean>;
  /** Asks `change` about every state, replaces those that it changes, and keeps no byte of what they were. Returns how many. */
  rewrite(change: Change): Promise<number>;
  encryption(): Promise<Encryption>;
  /** Encrypts all that is in the clear. After an interruption the archive works, and another call goes on. */
  encrypt(options?: { readonly onProgress?: (done: number, total: number) => void }): Promise<void>;
  close(): Promise<void>;
}

/** Opens the archive in a folder, or at a `postgres://` URL. */
export async function openArchive(location: string, options: OpenArchiveOptions = {}): Promise<Archive> {
  const { kind, shown } = parseLocation(location);
  const storage =
    kind === "folder"
      ? new FolderStorage(shown)
      : await (await import("./backends/postgres.ts")).PostgresStorage.open(location, shown, options);
  try {
    return archiveOn(storage, await Access.open(storage, options));
  } catch (error) {
    await storage.close();
    throw error;
  }
}

function archiveOn(storage: Storage, access: Access): Archive {
  let cache: { backend: Backend; reader: PieceReader; state?: NamedState } | undefined;

  async function* read({ name }: SessionState, file: StoredFile): AsyncGenerator<Uint8Array> {
    const { backend } = access;
    if (cache?.backend !== backend) cache = { backend, reader: new PieceReader(backend) };
    const last = cache;
    const state =
      last.state?.name === name
        ? last.state
        : unpackState(backend.names, name, (await backend.get("states", [name]))[0]);
    last.state = state;
    const record = state.files.find((stored) => stored.name === file.name && stored.sha256 === file.sha256);
    if (!record) throw new SessionArchiveError("damaged", `states/${name} has no file ${file.name}`);
    yield* last.reader.file(record, state.pieces);
  }

  return {
    location: storage.location,
    backUp: (sessions, options = {}) => access.withLock("shared", (backend) => backUp(backend, sessions, options)),
    revision: async () => shortHash((await stateNames(access.backend)).join(), 32),
    async sessions({ only, machine, onDamaged, onOthers } = {}) {
      const { backend } = access;
      const names = await stateNames(backend, only && backend.names.sessionTag(only));
      const latest = await latestStates(backend, names);
      const damaged = new Set(names.map(sessionTagOf)).size - currentStates(latest).size;
      if (damaged > 0) onDamaged?.(damaged);
      const wanted = latest.filter((state) => machine === undefined || state.machine === machine);
      const current = new Set(currentStates(wanted).values());
      onOthers?.(wanted.filter((state) => !current.has(state)).map(toSessionState));
      return [...current].map(toSessionState);
    },
    async states(key) {
      const { backend } = access;
      const states: SessionState[] = [];
      for await (const state of intactStates(backend, await stateNames(backend, backend.names.sessionTag(key)))) {
        states.push(toSessionState(state));
      }
      return states;
    },
    read,
    restore: (state, file, { folder, name = file.name, modified = file.modified, ...how }) =>
      restoreFile(folder, { ...file, name, modified }, read(state, file), how),
    verify: (options = {}) => verify(access, options),
    async forget(key) {
      cache = undefined;
      return access.withLock("exclusive", (backend) => forget(backend, key));
    },
    async forgotten() {
      const { backend } = access;
      const tags = new Set(await backend.list("forgotten"));
      return (key) => tags.has(backend.names.sessionTag(key));
    },
    rewrite: (change) =>
      access.withLock("exclusive", (backend) => rewrite(backend, change)).finally(() => (cache = undefined)),
    encryption: () => access.encryption(),
    encrypt: ({ onProgress } = {}) => access.encrypt(onProgress),
    close: () => storage.close(),
  };
}
