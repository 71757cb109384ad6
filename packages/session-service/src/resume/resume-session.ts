import type { OpenedSession } from "@baton/session-import";
import { codeOf, compareCopy, isFolder, messageOf, readHeader, samePath } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { folderTrouble, warnOfMissingFolder } from "../missing-folder.ts";
import { copyOf, openOriginal } from "../refs/counterpart.ts";
import { reportDamage, withResolved } from "../refs/open-ref.ts";
import { isAppendable, openStored, withOrigin } from "../refs/open-stored.ts";
import { type Ref, type Resolved, resolveRef } from "../refs/resolve-ref.ts";
import { foreignOwner, ownerOf, PARTS, type Service, userPath } from "../service.ts";
import { folderInThisClone, rowAt } from "./this-clone.ts";

/** The three ways into a session. The store takes them at start-up, and a runtime afterwards. */
export interface SessionOpener<Result> {
  open(path: string, cwd: string): Promise<Result>;
  /** With `deferred`, nothing is written until the first append. */
  import(source: OpenedSession, options: { cwd: string; deferred: boolean }): Promise<Result>;
  fork(source: OpenedSession): Promise<Result>;
}

/** What only the user can decide. Without an answer nothing is forked, and a session whose folder is gone runs here. */
export interface ResumeQuestions {
  forkFromOtherProject?(cwd: string): Promise<boolean>;
  /** `cause` names the process that has the session. */
  forkLocked?(cause: string): Promise<boolean>;
  /** `trouble` says that the session's folder is gone, or unknown. */
  whereToRun?(trouble: string): Promise<"here" | "fork" | "cancel">;
}

export interface ResumeOptions<Result> extends ResumeQuestions {
  opener: SessionOpener<Result>;
  /** The project to look in first. By default the service's. */
  here?: string;
  /** The folder to run in, instead of the session's own. */
  cwd?: string;
  /** Goes on in the service's clone with a session from anywhere in its repository, and asks nothing about folders. */
  inThisClone?: boolean;
}

/** Where a session is carried on from: Baton's own file, or else a `source` to copy in. */
interface Starting {
  cwd: string;
  source?: OpenedSession;
}

/** Carries a session on, in its own file if Baton may write there and otherwise in a copy. Undefined if cancelled. */
export async function resumeSession<Result>(
  service: Service,
  ref: Ref,
  options: ResumeOptions<Result>,
): Promise<Result | undefined> {
  const { opener, here = service.cwd } = options;
  const resolved = await resolveRef(service, ref, here);
  const { path, elsewhere } = resolved;
  const fork = (): Promise<Result> => withResolved(service, resolved, opener.fork, { forResume: true });
  const row = options.inThisClone && resolved.key && (await rowAt(service, resolved.key));
  const inThisClone = row ? await folderInThisClone(service, row) : undefined;
  if (elsewhere && !inThisClone && !samePath(elsewhere, here)) {
    if (await options.forkFromOtherProject?.(elsewhere)) return fork();
    const id = typeof ref === "string" ? ref : ref.id;
    if (!isFolder(service[PARTS].catalog.locate(elsewhere).folder)) {
      const message = `That session belongs to another project, whose folder is gone: ${elsewhere}`;
      throw new SessionServiceError("folder-gone", message, { path: id });
    }
    throw new SessionServiceError("other-project", `That session belongs to another project: ${elsewhere}`, {
      path: id,
    });
  }

  const { source, ...own } = await startingPoint(service, resolved);
  const cwd = options.cwd ?? inThisClone ?? service[PARTS].catalog.locate(own.cwd).movedTo ?? own.cwd;
  try {
    const place = isFolder(cwd) ? "own" : await whereToRun(service, cwd, options);
    if (place === "cancel") return undefined;
    if (place === "fork") return await fork();
    const folder = place === "own" ? cwd : service.cwd;
    if (source) reportDamage(service, source);
    return await (source ? opener.import(source, { cwd: folder, deferred: true }) : opener.open(path, folder));
  } catch (error) {
    if (codeOf(error) === "locked" && (await options.forkLocked?.(messageOf(error)))) return await fork();
    throw error;
  } finally {
    source?.close();
  }
}

/** Copies a file's session into the store now. It belongs to its own folder or, if that is not here, the service's. */
export async function importSession<Result>(
  service: Service,
  file: string,
  opener: Pick<SessionOpener<Result>, "import">,
): Promise<Result> {
  const path = userPath(service, file);
  const source = withOrigin(await openStored(service, { path }), foreignOwner(service, path));
  try {
    const cwd = await folderOf(service, source);
    const result = await opener.import(source, { cwd: isFolder(cwd) ? cwd : service.cwd, deferred: false });
    reportDamage(service, source);
    return result;
  } finally {
    source.close();
  }
}

async function startingPoint(service: Service, resolved: Resolved): Promise<Starting> {
  const { key, path } = resolved;
  // A file in the native format that the user named by its path grows where it is, also in another agent's store.
  const agent = key && key.agent !== "baton" ? key.agent : undefined;
  const header = agent ? undefined : readHeader(path);
  if (header) {
    const isCopy = header.origin && ownerOf(service, path) === "baton";
    return { cwd: header.cwd, source: isCopy ? await grownOriginal(service, resolved) : undefined };
  }
  const opened = await openStored(service, resolved);
  if (!agent && isAppendable(opened)) {
    opened.close();
    return { cwd: opened.session.header.cwd };
  }
  return { cwd: await folderOf(service, opened), source: withOrigin(opened, agent) };
}

/** The original of Baton's copy, if the copy has to take in what was added there. */
async function grownOriginal(service: Service, resolved: Resolved): Promise<OpenedSession | undefined> {
  const copy = await openStored(service, resolved);
  try {
    const original = await openOriginal(service, copy.session.header);
    const relation = original && compareCopy(copy.session, original)?.relation;
    // Whoever names the copy's file wants the work that was done in it.
    if (relation === "grown" || (relation === "diverged" && resolved.key)) return original;
    const { id, origin } = copy.session.header;
    if (relation === "diverged") service.notify({ kind: "stale-copy", agent: origin?.source ?? "", id });
    original?.close();
    return undefined;
  } finally {
    copy.close();
  }
}

/** A session from another machine stays in the project where its copy was filed. */
async function folderOf(service: Service, { session: { header } }: OpenedSession): Promise<string> {
  return isFolder(header.cwd) ? header.cwd : ((await copyOf(service, header))?.cwd ?? header.cwd);
}

async function whereToRun(service: Service, gone: string, ask: ResumeQuestions): Promise<"here" | "fork" | "cancel"> {
  if (ask.whereToRun) return ask.whereToRun(folderTrouble(gone));
  warnOfMissingFolder(service, gone);
  return "here";
}
