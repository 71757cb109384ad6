import { findLastSession, type Ref, resumeSession, type SessionOpener, withSession } from "@baton/session-service";
import {
  assertWritableVersion,
  type CopyResult,
  type CopySource,
  createMemoryLog,
  platform,
  type SessionLog,
} from "@baton/session-store";
import { refOrPick } from "../args/ref-argument.ts";
import type { SessionOptions } from "../args/session-options.ts";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { resumeQuestions } from "../resume-questions.ts";
import { interruptible } from "../signals.ts";
import { ago } from "../ui/wording.ts";

export interface FirstSession {
  log: SessionLog;
  cwd: string;
}

/** The session that the options ask for. Undefined if the user backs out. */
export async function openFirstSession(host: Host, options: SessionOptions): Promise<FirstSession | undefined> {
  const { store, ui, cwd: here } = host;
  const inMemory = options.session === false;
  const copied = ({ log, warnings }: CopyResult, cwd: string): FirstSession => {
    for (const warning of warnings) ui.warn(warning);
    return { log, cwd };
  };
  const opener: SessionOpener<FirstSession> = {
    open: async (path, cwd) => ({ log: await store.open(path), cwd }),
    import: async (source, how) => copied(await store.import(source, how), how.cwd),
    async fork(source) {
      if (!inMemory) return copied(await forkUnlessInterrupted(host, source), here);
      assertWritableVersion(source.path, source.storedVersion);
      return { log: createMemoryLog(here, source.session), cwd: here };
    },
  };
  const named = async (ref: Ref | true, verb: string): Promise<Ref | undefined> =>
    ref === true ? refOrPick(host, undefined, verb) : ref;
  const resume = (ref: Ref, cwd?: string): Promise<FirstSession | undefined> =>
    resumeSession(host, ref, { opener, cwd, inThisClone: options.inThisClone, ...resumeQuestions(ui) });

  if (options.fork !== undefined) {
    const ref = await named(options.fork, "Fork");
    return ref === undefined ? ref : withSession(host, ref, opener.fork, { forResume: !inMemory });
  }
  if (inMemory) return { log: createMemoryLog(here), cwd: here };
  if (options.resume !== undefined) {
    const ref = await named(options.resume, "Resume");
    return ref === undefined ? ref : resume(ref);
  }
  const last = options.continue ? await sessionToContinue(host) : undefined;
  return last ? resume(last, here) : { log: store.create(here), cwd: here };
}

function forkUnlessInterrupted({ store, cwd }: Host, source: CopySource): Promise<CopyResult> {
  return interruptible(async (signal) => {
    const fork = await store.fork(source, { cwd, signal }).catch((error) => {
      if (!signal.aborted) throw error;
    });
    // Lets a signal that came while the file was being synced be heard.
    await new Promise(setImmediate);
    if (fork && !signal.aborted) return fork;
    fork?.log.close();
    if (fork?.log.file) store.remove(fork.log.file);
    throw new CliError("Fork cancelled");
  });
}

async function sessionToContinue(host: Host): Promise<Ref | undefined> {
  const { ui } = host;
  const { shellWord } = platform;
  const { own, other, stranded, skipped } = await findLastSession(host);
  for (const path of skipped) {
    ui.warn(`Skipped a file with no readable session header. For the cause: baton --check ${shellWord(path)}`);
  }
  if (other) {
    const where = other.cwd === host.cwd ? "" : ` in ${other.cwd}`;
    const when = ago(other.modified);
    const found = `No session of Baton's here, but one of ${other.source}${where}: “${other.title || other.id}”, ${when}.`;
    if (await ui.confirm(`${found} Carry it on? [y/N]`)) return other.key;
    if (!ui.canAsk) ui.note(`${found}\nStarting a new one. To carry that one on: baton resume ${shellWord(other.id)}`);
  } else if (stranded) {
    const fork = `To carry it on here: baton --fork ${shellWord(stranded.path)}`;
    ui.warn(`No session here. This terminal's last one belonged to ${stranded.cwd}, which is gone.\n${fork}`);
  }
  return own;
}
