import { closeSync, mkdirSync, openSync, readdirSync, rmdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { SessionStoreError, systemCode, writeFailure } from "../errors.ts";
import { newEntryId } from "../ids.ts";
import { realPath } from "../layout/paths.ts";
import { isRunning, startMark } from "../platform/process-identity.ts";

// A lock is a folder of empty files, each named for a process that wants the session. A process adds its own claim and
// holds the lock if it then sees no other live one. No claim is ever taken over, so clearing a dead one cannot race.

const CLAIM = /^([1-9]\d*)-(\d+)-[0-9a-f]+@(.*)$/;
const HEARTBEAT_MS = 10_000;
/** A process on another machine cannot be asked, so its claim counts for as long as it keeps it fresh. */
const REMOTE_STALE_MS = 60_000;
const ATTEMPTS = 4;

const host = hostname().replace(/[^\w.-]/g, "_");

/** Takes the one right to write `sessionFile`, and returns the function that gives it up. */
export function lockSession(sessionFile: string): () => void {
  const folder = `${realPath(join(realPath(dirname(sessionFile)), basename(sessionFile)))}.lock`;
  const claim = join(folder, `${process.pid}-${startMark(process.pid)}-${newEntryId()}@${host}`);
  for (let attempt = 1; ; attempt++) {
    let holder: string | undefined;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      closeSync(openSync(claim, "wx", 0o600));
      holder = liveRival(claim);
      if (!holder) break;
    } catch (error) {
      // ENOENT: the last holder removed the folder just as this claim was being added.
      if (systemCode(error) !== "ENOENT" || attempt === ATTEMPTS) {
        withdraw(claim);
        throw writeFailure(sessionFile, error);
      }
    }
    withdraw(claim);
    if (attempt === ATTEMPTS) {
      throw new SessionStoreError("locked", `${sessionFile} is in use by ${holder}`, { path: sessionFile });
    }
    // Two processes that claim at once both withdraw; a random wait lets one of them through.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 15);
  }
  const heartbeat = setInterval(() => quietly(() => utimesSync(claim, new Date(), new Date())), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    withdraw(claim);
  };
}

function liveRival(claim: string): string | undefined {
  for (const name of readdirSync(dirname(claim))) {
    const [, pid, mark, rivalHost] = CLAIM.exec(name) ?? [];
    if (!pid || name === basename(claim)) continue;
    const path = join(dirname(claim), name);
    const alive =
      rivalHost === host ? isRunning(Number(pid), mark) : Date.now() - statSync(path).mtimeMs < REMOTE_STALE_MS;
    if (alive) return `process ${pid}${rivalHost === host ? "" : ` on ${rivalHost}`}`;
    rmSync(path, { force: true });
  }
  return undefined;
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
