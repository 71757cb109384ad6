import { existsSync, realpathSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { assertUnused, replaceAgentFile, SessionBackupError, setTimes } from "@baton/session-backup";
import { changeCells, readCells, type SourceProblem, type StorageRules } from "@baton/session-import";
import { platform } from "@baton/session-store";
import { readStream } from "../secrets/scan-file.ts";
import { databaseFiles } from "../secrets/stored-files.ts";
import { placesOf, type Service } from "../service.ts";
import { Scrubber } from "./scrubber.ts";
import type { SecretSearch } from "./secret-search.ts";
import type { Target } from "./targets.ts";

/** How many stretches of a file, or of a database's rows, hold a secret. */
export async function countIn({ path, tables, read }: Target, scrubber: Scrubber): Promise<number> {
  if (read) return scrubber.countIn(Readable.from(read()), `${path}.jsonl`);
  if (!tables) return scrubber.countIn(readStream(path), path);
  await readCells(path, tables, (cells) => {
    for (const [column, bytes] of cells) scrubber.lines(bytes, column);
  });
  return scrubber.count;
}

/** Whether a database holds a secret anywhere, as in the pages of deleted rows or in its log. */
export async function isInPages(path: string, search: SecretSearch): Promise<boolean> {
  for (const file of databaseFiles(path))
    if ((await new Scrubber(search).countIn(readStream(file), file)) > 0) return true;
  return false;
}

/** Set for a file that is never changed. */
export function obstacleAt({ path, tables, remedy }: Target): SourceProblem | undefined {
  if (remedy) return { place: path, cause: "its agent needs it as it is", remedy };
  const { nlink } = statSync(path);
  const cause = `it has ${nlink} hard links, and the others would keep the secret`;
  return nlink > 1 && !tables ? { place: path, cause, remedy: "Remove the others, and scrub again." } : undefined;
}

/** Cleans a file or a database whole, or throws why not. */
export async function scrubTarget(
  service: Service,
  target: Target,
  search: SecretSearch,
  rules?: StorageRules,
): Promise<void> {
  const { path, tables, session } = target;
  const seen = statSync(path);
  const scrubber = new Scrubber(search, rules);
  const isClean = async (one: Target): Promise<boolean> => (await countIn(one, new Scrubber(search, rules))) === 0;
  if (session && existsSync(session.locator))
    await assertUnused(session.locator, rules?.runningIn?.(session.id, session.locator, placesOf(service)));

  if (tables) {
    const pid = platform.writerOf(realpathSync(path));
    // A connection of this process outlives its `close` for a while.
    if (pid && pid !== process.pid) throw new SessionBackupError("in-use", `process ${pid} has it open`);
    changeCells(path, tables, (bytes, column) => scrubber.lines(bytes, column));
    setTimes(path, seen.mtimeMs);
  } else {
    await replaceAgentFile(path, scrubber.file(readStream(path), path), {
      seen,
      modified: seen.mtimeMs,
      async check(staged) {
        if (!(await isClean({ path: staged }))) throw new Error("its new content would still hold the secret");
      },
    });
  }
  if (!(await isClean(target))) throw new SessionBackupError("in-use", "the secret was written to it again meanwhile");
}
