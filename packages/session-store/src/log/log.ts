import { rmSync } from "node:fs";
import {
  CUSTOM_TYPES,
  createSession,
  type Entry,
  type EntryNode,
  encodeLine,
  FORMAT_VERSION,
  type NewEntry,
  Session,
  type SessionHeader,
  serializeSession,
} from "@baton/session-format";
import { SessionStoreError } from "../errors.ts";
import { newEntryId } from "../ids.ts";
import { copyArtifacts } from "../layout/artifacts.ts";
import { artifactsDirOf } from "../layout/paths.ts";
import { blobFolders, withBlobs, withoutBlobs } from "../read/blobs.ts";
import { type FileBytes, openBytes } from "../read/file-bytes.ts";
import { scanFile, scanForResume } from "../read/scan-file.ts";
import type { StoredSession } from "../read/stored-session.ts";
import { assertWritableVersion } from "../version.ts";
import type { ByteCopy } from "../write/byte-copy.ts";
import type { LogFile } from "./log-file.ts";
import { startsConversation, titled } from "./new-file.ts";
import type { SessionLog } from "./session-log.ts";

/** The one implementation of `SessionLog`: with a `LogFile` it is on disk, without one in memory. */
export class Log implements SessionLog {
  readonly #file: LogFile | undefined;
  readonly #blobsDir: string | undefined;
  /** What was appended since the file was last read, by id. */
  #appended = new Map<string, Uint8Array>();
  #session: StoredSession;
  #bytes: FileBytes | undefined;
  #skimmed = false;
  /** Set while the file must be replaced before the next append, because it is of an older version or state. */
  #outdated: { keepOriginal: boolean } | undefined;
  #copiedFrom: string | undefined;
  #closed = false;
  /** Whether the file has a name that its header lacks. */
  #renamed = false;
  /** Whether the file lies where xcsh looks, and so may have its header rewritten. */
  sharedWithXcsh = false;

  constructor(start: SessionHeader, file?: LogFile, blobsDir?: string) {
    this.#file = file;
    this.#blobsDir = blobsDir;
    this.#session = this.#over(createSession(start, []));
  }

  get session(): Session {
    return this.#session;
  }

  get #stored(): Session {
    return withoutBlobs(this.#session);
  }

  get file(): string | undefined {
    return this.#file?.path;
  }

  get persisted(): boolean {
    return this.#file?.exists ?? false;
  }

  get copiedFrom(): string | undefined {
    return this.persisted ? undefined : this.#copiedFrom;
  }

  get artifactsDir(): string | undefined {
    return this.#file && artifactsDirOf(this.#file.path);
  }

  append(entry: NewEntry): Entry {
    return this.#append(entry, this.session.leafId);
  }

  moveTo(entryId: string | null): void {
    if (entryId !== null && !this.session.node(entryId)) {
      throw new SessionStoreError("unknown-entry", `The session has no entry ${entryId}`, { path: this.file });
    }
    if (entryId !== this.session.leafId) this.#append({ type: "custom", customType: CUSTOM_TYPES.move }, entryId);
  }

  /** Starts a log that has no file yet from a copy of `source`'s entries. With `copiedFrom`, any append writes it. */
  fill(source: Session, copiedFrom?: string): void {
    for (const node of source.nodes) this.#remember(node, source.line(node));
    this.#copiedFrom = copiedFrom;
  }

  advanceTo(session: Session, { deferred }: { deferred?: boolean }): void {
    // What a damaged or older file holds beyond its entries is in no later state.
    this.#outdated ??= { keepOriginal: this.#session.problems.length > 0 };
    this.#appended = new Map();
    this.#session = this.#over(createSession(session.header, []));
    this.#skimmed = false;
    this.fill(session);
    if (!deferred) this.#bringUpToDate();
  }

  flush(): void {
    this.#file?.sync();
  }

  async verify(): Promise<void> {
    const bytes = this.#bytes;
    if (!this.#skimmed || !bytes) return;
    const { session } = await scanFile(bytes);
    if (bytes !== this.#bytes) return;
    const appended = this.#stored.nodes.slice(this.#stored.nodes.length - this.#appended.size);
    this.#session = this.#over(session, appended);
    this.#skimmed = false;
  }

  async catchUp(): Promise<boolean> {
    const keepsAll = (stored: Session): boolean => this.#stored.nodes.every(({ id }) => stored.node(id));
    try {
      return this.#file?.changed === true && (await this.load({ onlyIf: keepsAll }));
    } catch (error) {
      // The file is gone or is no longer a session. The next append says so.
      if (error instanceof SessionStoreError) return false;
      throw error;
    }
  }

  async reload(): Promise<void> {
    if (this.persisted) await this.load();
  }

  /** `copy` is what the file has just been written from. False if `onlyIf` turned down what was read. */
  async load({ copy, onlyIf }: { copy?: ByteCopy; onlyIf?: (stored: Session) => boolean } = {}): Promise<boolean> {
    const file = this.#file as LogFile;
    const bytes = openBytes(file.path);
    let unused: FileBytes | undefined = bytes;
    try {
      const { session, storedVersion, skimmed } = await scanForResume(bytes, copy?.sessionIn(bytes));
      assertWritableVersion(file.path, storedVersion);
      if (onlyIf && !onlyIf(session)) return false;
      file.continueFrom(bytes);
      this.#appended = new Map();
      this.#session = this.#over(session);
      this.#skimmed = skimmed;
      this.#outdated = storedVersion < FORMAT_VERSION ? { keepOriginal: true } : undefined;
      unused = this.#bytes;
      this.#bytes = bytes;
      return true;
    } finally {
      unused?.close();
    }
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    try {
      this.flush();
      if (this.#renamed && this.sharedWithXcsh) this.#putNameInHeader();
    } finally {
      this.#file?.close();
      this.#bytes?.close();
    }
  }

  #append(body: NewEntry, parentId: string | null): Entry {
    if (this.#closed) throw new SessionStoreError("closed", "The session is closed", { path: this.file });
    let id = newEntryId();
    while (this.session.node(id)) id = newEntryId();
    const place = { type: body.type, id, parentId, timestamp: new Date().toISOString() };
    const entry = { ...place, ...body, ...place } as Entry;
    const line = encodeLine(entry);
    this.#store(entry, line);
    this.#remember({ id, parentId, type: entry.type, size: line.length }, line);
    return entry;
  }

  #store(entry: Entry, line: Uint8Array): void {
    const file = this.#file;
    if (file?.exists) {
      this.#bringUpToDate();
      file.append(line);
      this.#renamed ||= entry.type === "session_info";
    } else if (file && (this.#copiedFrom || startsConversation(entry))) {
      file.create([...serializeSession(titled(this.#stored)), line, Buffer.from("\n")]);
      if (this.#copiedFrom) copyArtifacts(this.#copiedFrom, file.path);
    }
  }

  #putNameInHeader(): void {
    try {
      const { header } = titled(this.#stored);
      this.#bytes?.close();
      this.#file?.retitle(header);
    } catch {
      // The name is safe in its entry, and only xcsh misses it.
    }
  }

  #bringUpToDate(): void {
    const bytes = this.#bytes;
    if (!this.#outdated || !this.#file || !bytes) return;
    const { keepOriginal } = this.#outdated;
    const backup = this.#file.rewrite(bytes, this.#stored);
    this.#outdated = undefined;
    if (keepOriginal) return;
    bytes.close();
    this.#bytes = undefined;
    rmSync(backup, { force: true });
  }

  #remember(node: EntryNode, line: Uint8Array): void {
    this.#appended.set(node.id, line);
    for (const view of new Set([this.#stored, this.session])) view.grow(node);
  }

  #over(base: StoredSession, appendedNodes: EntryNode[] = []): StoredSession {
    const appended = this.#appended;
    const stored: StoredSession = new Session({
      header: base.header,
      nodes: base.nodes.concat(appendedNodes),
      problems: base.problems,
      line: (node) => appended.get(node.id) ?? base.line(node),
    });
    stored.verbatim = base.verbatim;
    return withBlobs(stored, this.file ? blobFolders(this.file, this.#blobsDir) : []);
  }
}
