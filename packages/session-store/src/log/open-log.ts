import { createSession, type Session, type SessionHeader, serializeSession, withHeader } from "@baton/session-format";
import { newHeader } from "../ids.ts";
import { openBytes } from "../read/file-bytes.ts";
import { ByteCopy } from "../write/byte-copy.ts";
import { Log } from "./log.ts";
import { LogFile } from "./log-file.ts";
import type { SessionLog } from "./session-log.ts";

/** Opens a session file for appending, and holds its lock until closed. Opening changes nothing in the file. */
export async function openLog(path: string, options: { blobsDir?: string } = {}): Promise<SessionLog> {
  return openFileLog(path, options.blobsDir);
}

export async function openFileLog(path: string, blobsDir: string | undefined): Promise<Log> {
  // A missing file or a folder is refused before a lock appears beside it.
  const probe = openBytes(path);
  probe.close();
  const file = new LogFile(probe.path);
  await file.claim();
  return loadLog(file, blobsDir);
}

/** A log with no file. With `from`, it starts as a fork of those entries. */
export function createMemoryLog(cwd: string, from?: Session): SessionLog {
  const start = from ? asFork(from, cwd) : createSession(newHeader(cwd), []);
  const log = new Log(start.header);
  log.fill(start);
  return log;
}

/** Stores the entries of `source` under `header` as the new file `path`, whole or not at all, and opens it. */
export async function writeLog(
  path: string,
  header: SessionHeader,
  source: Session,
  blobsDir: string,
  signal?: AbortSignal,
): Promise<Log> {
  const file = new LogFile(path);
  const copy = ByteCopy.of(source, header);
  try {
    await file.createFrom(copy?.chunks() ?? serializeSession(withHeader(source, header)), signal);
  } catch (error) {
    file.close();
    throw error;
  }
  return loadLog(file, blobsDir, copy);
}

/** The same entries under a new id and time. Unknown header fields come along. */
export function asFork(source: Session, cwd: string): Session {
  // A fork is Baton's own work, whichever agent began its source.
  const { origin: _, ...inherited } = source.header;
  const fresh = newHeader(cwd, source.header.id);
  return withHeader(source, { ...fresh, ...inherited, ...fresh });
}

async function loadLog(file: LogFile, blobsDir: string | undefined, copy?: ByteCopy): Promise<Log> {
  const log = new Log(newHeader(""), file, blobsDir);
  try {
    await log.load({ copy });
    return log;
  } catch (error) {
    log.close();
    throw error;
  }
}
