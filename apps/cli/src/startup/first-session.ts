import { existsSync } from "node:fs";
import {
  assertWritableVersion,
  type CopyResult,
  createMemoryLog,
  isFolder,
  type SessionLog,
  samePath,
} from "@baton/session-store";
import type { Flags } from "../flags.ts";
import type { Host } from "../host.ts";
import { resolveRef } from "../refs/resolve-ref.ts";
import { copyFrom, type Entrances, openOrOfferFork, resume } from "../refs/resume.ts";
import { shellWord } from "../shell-word.ts";

export interface FirstSession {
  log: SessionLog;
  cwd: string;
}

/** The session that the flags ask for. Undefined if the user backs out. */
export async function openFirstSession(host: Host, flags: Flags): Promise<FirstSession | undefined> {
  const here = process.cwd();
  const { store, ui } = host;
  const copied = ({ log, warnings }: CopyResult, cwd: string): FirstSession => {
    for (const warning of warnings) ui.warn(warning);
    return { log, cwd };
  };
  const enter: Entrances<FirstSession> = {
    open: async (path, cwd) => ({ log: await store.open(path), cwd }),
    import: async (source, cwd) => copied(await store.import(source, { cwd }), cwd),
    async fork(source) {
      if (flags.session) return copied(await store.fork(source, { cwd: here }), here);
      assertWritableVersion(source.path, source.storedVersion);
      return { log: createMemoryLog(here, source.session), cwd: here };
    },
  };

  if (flags.fork !== undefined)
    return copyFrom(host, (await resolveRef(host, flags.fork)).path, enter.fork, flags.session);
  if (!flags.session) return { log: createMemoryLog(here), cwd: here };
  if (flags.resume !== undefined) return resume(host, flags.resume === true ? undefined : flags.resume, here, enter);
  const last = flags.continue ? lastSession(host, here) : undefined;
  if (!last) return { log: store.create(here), cwd: here };
  return openOrOfferFork(
    host,
    () => enter.open(last, here),
    () => copyFrom(host, last, enter.fork),
  );
}

function lastSession({ store, ui }: Host, here: string): string | undefined {
  const crumb = store.readBreadcrumb();
  const crumbFile = crumb && existsSync(crumb.sessionFile) ? crumb.sessionFile : undefined;
  if (crumb && crumbFile && samePath(crumb.cwd, here)) return crumbFile;
  for (const { path, header } of store.list({ cwd: here })) {
    if (header) return path;
    ui.warn(`Skipped a file with no readable session header. For the cause: baton --check ${shellWord(path)}`);
  }
  if (crumb && crumbFile && !isFolder(crumb.cwd)) {
    const fork = `To carry it on here: baton --fork ${shellWord(crumbFile)}`;
    ui.warn(`No session here. This terminal's last one belonged to ${crumb.cwd}, which is gone.\n${fork}`);
  }
  return undefined;
}
