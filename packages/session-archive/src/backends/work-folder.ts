import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pidExists } from "@baton/session-store";
import { ignoreMissing } from "../errors.ts";
import { LOCK_WAIT_MS, type LockMode } from "./backend.ts";

const WORK_FILE = /^(shared|exclusive|staged)-([1-9]\d*)-[0-9a-f]+@(.*)$/;
const HEARTBEAT_MS = 30_000;
/** A process on another machine cannot be asked whether it runs, so its files count only while they are fresh. */
const STALE_MS = 10 * 60_000;

/** Holds the files of running processes: their locks, and blobs that are not yet whole. Each names its process. */
export class WorkFolder {
  readonly #path: string;
  readonly #host = hostname().replace(/[^\w.-]/g, "_");

  constructor(path: string) {
    this.#path = path;
  }

  async newPath(purpose: LockMode | "staged"): Promise<string> {
    await mkdir(this.#path, { recursive: true, mode: 0o700 });
    return join(this.#path, `${purpose}-${process.pid}-${randomBytes(6).toString("hex")}@${this.#host}`);
  }

  /** Returns the function that unlocks, or undefined if the wait was too long. */
  async lock(mode: LockMode): Promise<(() => Promise<void>) | undefined> {
    const claim = await this.newPath(mode);
    for (const deadline = Date.now() + LOCK_WAIT_MS; Date.now() < deadline; await sleep(20 + Math.random() * 200)) {
      // Claim first and look second: of two rivals, at least one then sees the other.
      await writeFile(claim, "", { mode: 0o600 });
      if (!(await this.#hasRival(claim, mode))) {
        const touch = () => utimes(claim, new Date(), new Date()).catch(() => {});
        const heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
        return async () => {
          clearInterval(heartbeat);
          await rm(claim, { force: true });
        };
      }
      await rm(claim, { force: true });
    }
    return undefined;
  }

  /** Also removes what killed processes left. */
  async #hasRival(claim: string, mode: LockMode): Promise<boolean> {
    // The claim's own time is the drive's clock, which may not agree with this machine's.
    const now = (await stat(claim)).mtimeMs;
    let found = false;
    for (const name of await readdir(this.#path)) {
      const [, purpose, pid, host] = WORK_FILE.exec(name) ?? [];
      const path = join(this.#path, name);
      if (!purpose || path === claim) continue;
      const touched = (await stat(path).catch(ignoreMissing))?.mtimeMs;
      if (touched === undefined) continue;
      if (now - touched > STALE_MS || (host === this.#host && !pidExists(Number(pid)))) await rm(path, { force: true });
      else found ||= purpose === "exclusive" || (purpose === "shared" && mode === "exclusive");
    }
    return found;
  }
}
