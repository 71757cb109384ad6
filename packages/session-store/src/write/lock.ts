import { closeSync, openSync, readdirSync, rmdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { SessionStoreError, systemCode, writeFailure } from "../errors.ts";
import { newEntryId } from "../ids.ts";
import { realPath } from "../layout/paths.ts";
import { storePlatform } from "../platform/current.ts";
import { pidExists } from "../platform/system.ts";
import { makeFolder } from "./make-folder.ts";

// A lock is a folder of empty files, each named for a process that wants the session. A process adds its own claim and
// holds the lock if it then sees no other live one. No claim is ever taken over, so clearing a dead one cannot race.

const CLAIM = /^([1-9]\d*)-(\d+)-[0-9a-f]+@(.*)$/;
const HEARTBEAT_MS = 10_000;
/** A process on another machine cannot be asked, so its claim counts for as long as it keeps it fresh. */
const REMOTE_STALE_MS = 60_000;
const ATTEMPTS = 4;

const host = hostname().replace(/[^\w.-]/g, "_");

type Unlock = () => void;

interface Rival {
  name: string;
  /** How long ago it made or last refreshed its claim. */
  quietMs: number;
}

/** Takes the one right to write `sessionFile`, and returns the function that gives it up. */
export async function lockSession(sessionFile: string): Promise<Unlock> {
  for (let attempt = 1; ; attempt++) {
    const outcome = tryLock(sessionFile);
    if (typeof outcome === "function") return outcome;
    if (attempt === ATTEMPTS || outcome.quietMs > HEARTBEAT_MS) throw inUse(sessionFile, outcome);
    // Two processes that claim at once both withdraw; a random wait lets one of them through.
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 15));
  }
}

/** Keeps every writer off `sessionFile` while `work` runs. Refused if one has it. */
export async function whileLocked<Result>(sessionFile: string, work: () => Promise<Result>): Promise<Result> {
  const unlock = await lockSession(sessionFile);
  try {
    return await work();
  } finally {
    unlock();
  }
}

/** As `lockSession`, for a caller that cannot wait: of two processes that claim at once, both may be refused. */
export function lockSessionNow(sessionFile: string): Unlock {
  const outcome = tryLock(sessionFile);
  if (typeof outcome === "function") return outcome;
  throw inUse(sessionFile, outcome);
}

function inUse(path: string, { name }: Rival): SessionStoreError {
  return new SessionStoreError("locked", `${path} is in use by ${name}`, { path });
}

function tryLock(sessionFile: string, attempt = 1): Unlock | Rival {
  const folder = `${realPath(join(realPath(dirname(sessionFile)), basename(sessionFile)))}.lock`;
  const claim = join(folder, `${process.pid}-${storePlatform.startMark()}-${newEntryId()}@${host}`);
  try {
    makeFolder(folder);
    closeSync(openSync(claim, "wx", 0o600));
    const rival = liveRival(claim);
    if (rival) {
      withdraw(claim);
      return rival;
    }
  } catch (error) {
    withdraw(claim);
    // The last holder removed the folder just as this claim was being added.
    if (systemCode(error) === "ENOENT" && attempt < ATTEMPTS) return tryLock(sessionFile, attempt + 1);
    throw writeFailure(sessionFile, error);
  }
  const heartbeat = setInterval(() => quietly(() => utimesSync(claim, new Date(), new Date())), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    withdraw(claim);
  };
}

function liveRival(claim: string): Rival | undefined {
  for (const name of readdirSync(dirname(claim))) {
    const [, pid, mark = "0", rivalHost] = CLAIM.exec(name) ?? [];
    const path = join(dirname(claim), name);
    const stats = pid && path !== claim && statSync(path, { throwIfNoEntry: false });
    if (!stats) continue;
    const quietMs = Date.now() - stats.mtimeMs;
    const alive = rivalHost === host ? isRunning(Number(pid), mark, quietMs) : quietMs < REMOTE_STALE_MS;
    if (alive) return { name: `process ${pid}${rivalHost === host ? "" : ` on ${rivalHost}`}`, quietMs };
    rmSync(path, { force: true });
  }
  return undefined;
}

/** A claim that has missed its heartbeat belongs to a suspended process, or to one whose pid another has now. */
function isRunning(pid: number, mark: string, quietMs: number): boolean {
  if (!pidExists(pid)) return false;
  return (storePlatform.slowToAsk && quietMs < 2 * HEARTBEAT_MS) || storePlatform.isSameProcess(pid, mark);
}

function withdraw(claim: string): void {
  quietly(() => rmSync(claim, { force: true }));
  quietly(() => rmdirSync(dirname(claim)));
}

function quietly(tidy: () => void): void {
  try {
    tidy();
  } catch {
    // A claim left behind names a process that ends, and the next holder clears it.
  }
}
