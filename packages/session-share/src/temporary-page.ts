import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { reasonOf, SessionShareError } from "./errors.ts";

/**
 * Calls `use` with the path of an empty, private `.html` file with a name of its own.
 * The file is removed when `use` ends, and also if the process exits or a signal ends it first.
 */
export async function withTemporaryPage<Result>(use: (path: string) => Promise<Result>): Promise<Result> {
  const id = randomBytes(8).toString("hex");
  const folder = join(tmpdir(), `baton-share-${id}`);
  const path = join(folder, `baton-session-${id}.html`);
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const stopWatching = onExit(remove);
  try {
    mkdirSync(folder, { mode: 0o700 });
    writeFileSync(path, "", { mode: 0o600, flag: "wx" });
  } catch (cause) {
    stopWatching();
    const message = `Cannot create a temporary file (${reasonOf(cause)}). Point TMPDIR at a folder you can write to.`;
    throw new SessionShareError("temporary-file", message, { cause });
  }
  try {
    return await use(path);
  } finally {
    stopWatching();
    remove();
  }
}
