import {
  appendFileSync,
  chmodSync,
  chownSync,
  closeSync,
  fstatSync,
  openSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
  utimesSync,
} from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { platform, whileLocked, writeWholeFile } from "@baton/session-store";
import { SessionBackupError } from "./errors.ts";

/** How long a program that opened the old file just before it was replaced gets to finish its line. */
const LATE_WRITER = { looks: 50, everyMs: 20 };

export interface Replacement {
  /** The file as it was before the new content was made from it. */
  seen: Stats;
  /** In milliseconds since 1970. */
  modified: number;
  /** Throws if the new content, which lies at `staged`, must not be put in place. */
  check?(staged: string): Promise<void>;
}

/** Throws if a program has the file open for writing, or holds Baton's lock on it. */
export async function assertUnused(path: string, runningIn?: number): Promise<void> {
  const pid = runningIn ?? platform.writerOf(realpathSync(path));
  if (pid) throw new SessionBackupError("in-use", `process ${pid} has it open`);
  await whileLocked(path, async () => {});
}

/** The system cuts a time off at the microsecond, so half of one makes up for what a float has lost. */
export const setTimes = (path: string, modified: number, accessed: number = Date.now()): void =>
  utimesSync(path, accessed / 1000, (Math.floor(modified * 1000) + 0.5) / 1e6);

/**
 * Replaces a file that its agent may come to write, in one step and with its mode and owner. A link stays a link.
 * Throws, and changes nothing, if it was written to meanwhile.
 */
export async function replaceAgentFile(
  file: string,
  content: AsyncIterable<Uint8Array>,
  { seen, modified, check }: Replacement,
): Promise<void> {
  const path = realpathSync(file);
  async function finish(putInPlace: () => void, staged: string): Promise<void> {
    await check?.(staged);
    const { uid, gid } = statSync(staged);
    if (uid !== seen.uid || gid !== seen.gid) chownSync(staged, seen.uid, seen.gid);
    chmodSync(staged, seen.mode);
    setTimes(staged, modified);
    await assertUnused(path);
    await whileLocked(path, async () => {
      const { ino, size, mtimeMs } = statSync(path);
      if (ino !== seen.ino || size !== seen.size || mtimeMs !== seen.mtimeMs)
        throw new SessionBackupError("in-use", "it is being written to");
      await keepingLateLines(path, size, putInPlace);
    });
  }
  await writeWholeFile(path, content, { leaveNothing: true, finish });
}

/** Other agents take no lock, so one may append to the old file between the last look and its replacement. */
async function keepingLateLines(path: string, size: number, replace: () => void): Promise<void> {
  // Windows replaces no file that is open, be it here or in the agent.
  if (process.platform === "win32") return replace();
  const old = openSync(path, "r");
  let kept = size;
  function keep(): void {
    const late = Buffer.alloc(Math.max(fstatSync(old).size - kept, 0));
    if (late.length > 0) appendFileSync(path, late.subarray(0, readSync(old, late, 0, late.length, kept)));
    kept += late.length;
  }
  try {
    replace();
    keep();
    // This is Linux's name for the old file. Other systems cannot be asked about it.
    const isStillOpen = (): boolean => process.platform === "linux" && !!platform.writerOf(`${path} (deleted)`);
    for (let looks = 0; looks < LATE_WRITER.looks && isStillOpen(); looks++) await sleep(LATE_WRITER.everyMs);
    keep();
  } finally {
    closeSync(old);
  }
}
