import {
  appendFileSync,
  chmodSync,
  closeSync,
  createReadStream,
  fstatSync,
  openSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
  utimesSync,
} from "node:fs";
import { platform, whileLocked, writeWholeFile } from "@baton/session-store";
import { SessionBackupError } from "./errors.ts";

/** More of a file, from an archive. */
export interface Lengthening {
  path: string;
  /** The file as it was before it was compared. */
  compared: Stats;
  /** All of the archived file, so that its hash is checked, and the offset of what is to be added. */
  read(): AsyncIterable<Uint8Array>;
  from: number;
  modified: number;
}

/** Throws if a program has the file open for writing, or holds Baton's lock on it. */
export async function assertUnused(path: string, runningIn?: number): Promise<void> {
  const pid = runningIn ?? platform.writerOf(realpathSync(path));
  if (pid) throw new SessionBackupError("in-use", `process ${pid} has it open`);
  await whileLocked(path, async () => {});
}

/** Adds to the end of a file in one step, by way of a copy. Throws, and changes nothing, if it was written to meanwhile. */
export async function lengthenFile({ compared, read, from, modified, ...file }: Lengthening): Promise<void> {
  const path = realpathSync(file.path);
  async function* longer(): AsyncGenerator<Uint8Array> {
    yield* createReadStream(path);
    let at = 0;
    for await (const chunk of read()) {
      yield chunk.subarray(Math.max(from - at, 0));
      at += chunk.length;
    }
  }
  async function finish(putInPlace: () => void, staged: string): Promise<void> {
    chmodSync(staged, compared.mode);
    utimesSync(staged, new Date(), new Date(Math.round(modified)));
    await assertUnused(path);
    await whileLocked(path, async () => {
      const { ino, size, mtimeMs } = statSync(path);
      if (ino !== compared.ino || size !== compared.size || mtimeMs !== compared.mtimeMs)
        throw new SessionBackupError("in-use", "it is being written to");
      keepingLateLines(path, size, putInPlace);
    });
  }
  await writeWholeFile(path, longer(), { leaveNothing: true, finish });
}

/** Other agents take no lock, so one may append to the old file between the last look and its replacement. */
function keepingLateLines(path: string, size: number, replace: () => void): void {
  // Windows replaces no file that is open, be it here or in the agent.
  const old = process.platform === "win32" ? undefined : openSync(path, "r");
  try {
    replace();
    if (old === undefined) return;
    const late = Buffer.alloc(Math.max(fstatSync(old).size - size, 0));
    if (late.length > 0) appendFileSync(path, late.subarray(0, readSync(old, late, 0, late.length, size)));
  } finally {
    if (old !== undefined) closeSync(old);
  }
}
