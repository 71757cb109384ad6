import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pidExists } from "@baton/session-store";
import { ignoreExisting, ignoreMissing } from "../errors.ts";
import { LOCK_WAIT_MS, type LockMode } from "./backend.ts";

const WORK_FILE = /^(shared|exclusive|staged)-([1-9]\d*)-[0-9a-f]+@(.*)$/;
const HEARTBEAT_MS = 30_000;
/** A process on another machine cannot be asked whether it runs, so its files count only while they are fresh. */
const STALE_MS = 10 * 60_000;

/** Holds the files of running processes: their locks, and blobs that are not yet whole. Each names its process. */
export class WorkFolder {
  readonly #path: string;
  readonly #host = hostname().replace(/[^\w.-]/g, "_");
  #shownHost = this.#host;

  constructor(path: string) {
    this.#path = path;
  }

  hideHost(disguise: (host: string) => string): void {
    this.#shownHost = disguise(this.#host);
  }

  async newPath(purpose: LockMode | "staged"): Promise<string> {
    if (!existsSync(this.#path)) await mkdir(this.#path, { mode: 0o700 }).catch(ignoreExisting);
    return join(this.#path, `${purpose}-${process.pid}-${randomBytes(6).toString("hex")}@${this.#shownHost}`);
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

  /** For the holder of the exclusive lock, beside whom nobody writes: also what other machines left just now. */
  async removeStaged(): Promise<void> {
    for (const name of await readdir(this.#path))
      if (WORK_FILE.exec(name)?.[1] === "staged") await rm(join(this.#path, name), { force: true });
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
      const isHere = host === this.#host || host === this.#shownHost;
      if (now - touched > STALE_MS || (isHere && !pidExists(Number(pid)))) await rm(path, { force: true });
      else found ||= purpose === "exclusive" || (purpose === "shared" && mode === "exclusive");
    }
    return found;
  }
}
