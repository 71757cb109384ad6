import { resolve } from "node:path";
import { FORMAT_VERSION, selectBranch } from "@baton/session-format";
import {
  assertWritableVersion,
  type CopyResult,
  type CopySource,
  createMemoryLog,
  isFolder,
  readHeader,
  type SessionLog,
  type SessionStore,
  samePath,
} from "@baton/session-store";
import { findEntryPoint } from "./entry-point.ts";
import { SessionRuntimeError } from "./errors.ts";
import type { EntryPosition, SwitchReason } from "./events.ts";
import type { ImportRequest } from "./options.ts";

// A plan is all that differs between one kind of transition and another. The runtime runs every plan the same way.

export interface Plan {
  reason: SwitchReason;
  targetSessionFile?: string;
  forkPoint?: { entryId: string; position: EntryPosition };
  /** Validates the target, reading only, and returns the step that opens or writes it. */
  validate(from: Origin): Promise<() => Promise<Staged>>;
  /** Releases what `validate` opened. */
  release?(): void;
}

/** Where a transition starts from. */
export interface Origin {
  store: SessionStore;
  log: SessionLog;
  cwd: string;
}

export interface Staged extends CopyResult {
  cwd: string;
  editorText?: string;
}

export function newPlan(): Plan {
  return {
    reason: "new",
    validate:
      async ({ store, log, cwd }) =>
      async () => ({ log: log.file ? store.create(cwd) : createMemoryLog(cwd), cwd, created: true, warnings: [] }),
  };
}

export function switchPlan(path: string, cwd: string | undefined): Plan {
  const file = resolve(path);
  return {
    reason: "resume",
    targetSessionFile: file,
    async validate(from) {
      const version = readHeader(file)?.version;
      if (version === undefined || version > FORMAT_VERSION) {
        // Reading it names the cause, if there is one beyond its version.
        const target = await from.store.read(file);
        target.close();
        assertWritableVersion(file, target.storedVersion);
      }
      return () => openExisting(from, file, cwd);
    },
  };
}

export function wholeForkPlan(): Plan {
  return {
    reason: "fork",
    async validate({ store, log, cwd }) {
      if (!log.persisted && !log.copiedFrom)
        throw new SessionRuntimeError("not-persisted", "The session has no file to fork");
      return async () => ({ ...(await store.fork(log)), cwd });
    },
  };
}

export function entryForkPlan(entryId: string, position: EntryPosition): Plan {
  return {
    reason: "fork",
    forkPoint: { entryId, position },
    async validate({ store, log, cwd }) {
      const point = await findEntryPoint(log, entryId, position);
      if (!point) throw new SessionRuntimeError("invalid-entry", "Invalid entry ID for forking");
      const { leafId, editorText } = point;
      return async () => {
        if (log.file) return { ...(await store.fork(log, { leafId })), cwd, editorText };
        const fork = createMemoryLog(cwd, selectBranch(log.session, leafId));
        return { log: fork, cwd, editorText, created: true, warnings: [] };
      };
    },
  };
}

/** Another session, forked into the current folder. */
export function forkHerePlan(source: string | CopySource): Plan {
  return copyPlan("fork", source, async ({ store, cwd }, opened) => {
    return async () => ({ ...(await store.fork(opened, { cwd })), cwd });
  });
}

export function importPlan(source: string | CopySource, { cwd, deferred }: ImportRequest): Plan {
  return copyPlan("resume", source, async (from, opened) => async () => {
    // A session from another machine becomes this folder's, or no listing here would ever show it.
    const ownCwd = opened.session.header.cwd;
    const home = cwd ?? (isFolder(ownCwd) ? ownCwd : from.cwd);
    return inItsFolder(await from.store.import(opened, { cwd: home, deferred, current: from.log }), from, cwd);
  });
}

function copyPlan(
  reason: SwitchReason,
  source: string | CopySource,
  validate: (from: Origin, opened: CopySource) => ReturnType<Plan["validate"]>,
): Plan {
  const path = typeof source === "string" ? resolve(source) : "append" in source ? source.file : source.path;
  let close: (() => void) | undefined;
  return {
    reason,
    targetSessionFile: reason === "resume" ? path : undefined,
    async validate(from) {
      let opened = source as CopySource;
      if (typeof source === "string") {
        const file = await from.store.read(source);
        opened = file;
        close = file.close;
      }
      if ("storedVersion" in opened) assertWritableVersion(path ?? "The session", opened.storedVersion ?? 0);
      return validate(from, opened);
    },
    release: () => close?.(),
  };
}

async function openExisting(from: Origin, file: string, cwd: string | undefined): Promise<Staged> {
  // The current log holds that file's lock, so it is read again rather than opened twice.
  const isCurrent = from.log.file !== undefined && samePath(from.log.file, file);
  if (isCurrent) await from.log.reload();
  const log = isCurrent ? from.log : await from.store.open(file);
  return inItsFolder({ log, created: false, warnings: [] }, from, cwd);
}

function inItsFolder(opened: CopyResult, from: Origin, cwd: string | undefined): Staged {
  const own = opened.log.session.header.cwd;
  if (cwd || isFolder(own)) return { ...opened, cwd: cwd ?? own };
  const warnings = [...opened.warnings, `The session's folder ${own} is gone; continuing in ${from.cwd}`];
  return { ...opened, cwd: from.cwd, warnings };
}
