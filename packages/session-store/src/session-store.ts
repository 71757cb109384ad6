import { existsSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Session, type SessionHeader, selectBranch, withHeader } from "@baton/session-format";
import { compareCopy } from "./copy/compare-copy.ts";
import { findCopy } from "./copy/find-copy.ts";
import { SessionStoreError, writeFailure } from "./errors.ts";
import { newHeader } from "./ids.ts";
import { copyArtifacts, removeArtifacts } from "./layout/artifacts.ts";
import { type Breadcrumb, breadcrumbPath, readBreadcrumb, writeBreadcrumb } from "./layout/breadcrumbs.ts";
import { folderContents, type ListedSession, listFolders } from "./layout/listing.ts";
import { bucketName, pathInside, samePath, sessionFileName } from "./layout/paths.ts";
import { Log } from "./log/log.ts";
import { LogFile } from "./log/log-file.ts";
import { startsConversation, titled } from "./log/new-file.ts";
import { asFork, openFileLog, writeLog } from "./log/open-log.ts";
import type { SessionLog } from "./log/session-log.ts";
import { withoutBlobs } from "./read/blobs.ts";
import { type ReadOptions, readSession, type SessionFile } from "./read/read-session.ts";
import { assertWritableVersion } from "./version.ts";
import { lockSessionNow } from "./write/lock.ts";

export interface SessionStoreOptions {
  /** Holds `sessions/`, `terminal-sessions/` and `blobs/`. */
  agentDir: string;
  /** One flat folder for all sessions, instead of a bucket for each project. */
  sessionDir?: string;
  /** From `platform.terminal`. Without it no breadcrumb is read or written. */
  terminal?: string;
  /** For `XDG_DATA_HOME` and `XDG_STATE_HOME`, under which xcsh may keep sessions and breadcrumbs instead. */
  env?: Readonly<Record<string, string | undefined>>;
}

/** What can be forked or imported: an open log, a file open for reading, or a session from anywhere else. */
export type CopySource = SessionLog | { session: Session; path?: string; storedVersion?: number };

export interface CopyOptions {
  /** The project that a new copy belongs to. By default the session's own. */
  cwd?: string;
  /** Writes nothing until the first append. */
  deferred?: boolean;
  /** A log that the caller has open. If it is the copy, it is used, since it holds the lock. */
  current?: SessionLog;
}

export interface CopyResult {
  log: SessionLog;
  /** False if the store had the session already. */
  created: boolean;
  warnings: string[];
}

/** Where sessions live: creates, opens, copies, lists and removes them. */
export class SessionStore {
  readonly agentDir: string;
  readonly sessionDir: string | undefined;
  readonly #blobsDir: string;
  readonly #dataDir: string | undefined;
  /** The one that is written comes first. */
  readonly #breadcrumbs: string[];

  constructor(options: SessionStoreOptions) {
    this.agentDir = resolve(options.agentDir);
    this.sessionDir = options.sessionDir && resolve(options.sessionDir);
    this.#blobsDir = join(this.agentDir, "blobs");
    const { terminal, env = {} } = options;
    const [dataDir, stateDir] = [env.XDG_DATA_HOME, env.XDG_STATE_HOME].map((dir) =>
      dir ? join(dir, "xcsh") : undefined,
    );
    this.#dataDir = dataDir;
    this.#breadcrumbs = [this.agentDir, stateDir].flatMap((dir) =>
      dir && terminal ? breadcrumbPath(dir, terminal) : [],
    );
  }

  /** The folder in which new sessions of a project are stored. */
  folderFor(cwd: string): string {
    return this.sessionDir ?? join(this.agentDir, "sessions", bucketName(cwd, { home: homedir(), tmp: tmpdir() }));
  }

  /** A new session. Nothing is written until its first message. */
  create(cwd: string): SessionLog {
    return this.#unwritten(newHeader(resolve(cwd)));
  }

  read(path: string, options?: ReadOptions): Promise<SessionFile> {
    return readSession(path, { blobsDir: this.#blobsDir, ...options });
  }

  async open(path: string): Promise<SessionLog> {
    return this.#adopt(await openFileLog(path, this.#blobsDir));
  }

  /** Copies a session under a new id: all of it, or the path through `leafId`. `cwd` moves it to another project. */
  async fork(
    source: CopySource,
    options: { cwd?: string; leafId?: string | null; signal?: AbortSignal } = {},
  ): Promise<CopyResult> {
    const { leafId } = options;
    if (leafId !== undefined && "verify" in source) await source.verify();
    const { session, path } = this.#contentOf(source);
    if (typeof leafId === "string" && !session.node(leafId)) {
      throw new SessionStoreError("unknown-entry", `The session has no entry ${leafId}`, { path });
    }
    const kept = leafId === undefined ? session : selectBranch(session, leafId);
    const fork = titled(asFork(kept, options.cwd ?? session.header.cwd));
    if (leafId === undefined || fork.nodes.some((node) => startsConversation(fork.entry(node))))
      return this.#write(fork.header, kept, path, options.signal);
    const log = this.#unwritten(fork.header);
    log.fill(fork);
    return { log, created: true, warnings: [] };
  }

  /**
   * Copies a session in under its own id, or another if a different session has that. A copy that is here already is
   * opened, and takes in what the source has gained.
   */
  async import(source: CopySource, options: CopyOptions = {}): Promise<CopyResult> {
    const { session, path } = this.#contentOf(source);
    const original = { session: source.session, path };
    const found = await findCopy(original, [...this.list()], this.#blobsDir);
    if ("path" in found) return this.#openCopy(found.path, found.isBehind ? original : undefined, options);
    const { header } = titled(
      withHeader(session, { ...session.header, id: found.freeId, cwd: options.cwd ?? session.header.cwd }),
    );
    if (!options.deferred || !path) return this.#write(header, session, path);
    const log = this.#unwritten(header);
    log.fill(session, path);
    return { log, created: true, warnings: [] };
  }

  /** Deletes a session and its artifacts. Refused while a log has it open. */
  remove(path: string): void {
    if (!existsSync(path)) return;
    const unlock = lockSessionNow(path);
    try {
      rmSync(path);
      removeArtifacts(path);
    } catch (error) {
      throw writeFailure(path, error);
    } finally {
      unlock();
    }
  }

  /**
   * Sessions, newest first, from their headers alone. With `cwd`, that project's; a file whose header is damaged
   * counts as the project's if it lies in the project's folder.
   */
  *list(filter: { cwd?: string; idPrefix?: string } = {}): Generator<ListedSession> {
    const { cwd, idPrefix } = filter;
    const folders = this.sessionDir ? [this.sessionDir] : folderContents(join(this.agentDir, "sessions"));
    for (const listed of listFolders(folders)) {
      const { header, path } = listed;
      if (idPrefix !== undefined && !header?.id.toLowerCase().startsWith(idPrefix.toLowerCase())) continue;
      if (cwd === undefined || (header ? samePath(header.cwd, cwd) : pathInside(this.folderFor(cwd), path)))
        yield listed;
    }
  }

  /** The session that this terminal last worked in. Its file may be gone, or not yet written. */
  readBreadcrumb(): Breadcrumb | undefined {
    return readBreadcrumb(this.#breadcrumbs);
  }

  /** Never fails. */
  writeBreadcrumb(breadcrumb: Breadcrumb): void {
    const [path] = this.#breadcrumbs;
    if (path) writeBreadcrumb(path, breadcrumb);
  }

  async #openCopy(
    path: string,
    grown: { session: Session; path?: string } | undefined,
    options: CopyOptions,
  ): Promise<CopyResult> {
    const { current } = options;
    const log = current?.file && samePath(current.file, path) ? current : await this.open(path);
    try {
      if (log === current) await log.reload();
      if (grown) await log.verify();
      const { relation, newest, merged } = (grown && compareCopy(log.session, grown)) ?? {};
      if (merged && (relation === "grown" || relation === "diverged")) log.advanceTo(titled(merged), options);
      const other = grown?.session.header.origin?.source ?? grown?.path ?? "another file";
      const warning = `This session has grown both in ${other} and in Baton. It goes on from the newer work, in ${newest === "copy" ? "Baton" : other}; the rest is another branch of it.`;
      return { log, created: false, warnings: relation === "diverged" ? [warning] : [] };
    } catch (error) {
      if (log !== current) log.close();
      throw error;
    }
  }

  #contentOf(source: CopySource): { session: Session; path: string | undefined } {
    const { session } = source;
    const path = "append" in source ? source.file : source.path;
    if ("storedVersion" in source) assertWritableVersion(path ?? "The session", source.storedVersion ?? 0);
    // Inside this store blob references still resolve, so the entries can stay exactly as they are.
    return { session: path && pathInside(this.agentDir, path) ? withoutBlobs(session) : session, path };
  }

  #unwritten(header: SessionHeader): Log {
    return this.#adopt(new Log(header, new LogFile(this.#pathFor(header)), this.#blobsDir));
  }

  /** A file that was opened anywhere else, such as one of pi's, only ever grows. */
  #adopt(log: Log): Log {
    const folders = [join(this.agentDir, "sessions"), this.#dataDir];
    log.sharedWithXcsh = folders.some((folder) => folder && pathInside(folder, log.file ?? "") !== undefined);
    return log;
  }

  async #write(
    header: SessionHeader,
    source: Session,
    sourcePath: string | undefined,
    signal?: AbortSignal,
  ): Promise<CopyResult> {
    const path = this.#pathFor(header);
    const log = this.#adopt(await writeLog(path, header, source, this.#blobsDir, signal));
    return { log, created: true, warnings: sourcePath ? copyArtifacts(sourcePath, path) : [] };
  }

  #pathFor(header: SessionHeader): string {
    const path = join(this.folderFor(header.cwd), sessionFileName(header));
    // Odd ids can share a file name, as can a session and a damaged copy of it.
    let free = path;
    for (let number = 2; existsSync(free); number++) free = path.replace(/\.jsonl$/, `-${number}.jsonl`);
    return free;
  }
}
