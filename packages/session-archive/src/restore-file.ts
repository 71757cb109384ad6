import { createReadStream } from "node:fs";
import { lstat, mkdir, realpath, stat, utimes } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { codeOf, SessionStoreError, writeWholeFile } from "@baton/session-store";
import { fileFailure, ignoreExisting, ignoreMissing, SessionArchiveError } from "./errors.ts";
import { hashPrefix } from "./hash-prefix.ts";
import type { StoredFile } from "./states/session-state.ts";

/** `grown`: the file there begins with the stored bytes. Only `restored` wrote anything. */
export type RestoreOutcome = "restored" | "same" | "grown" | "differs";

/** Empty, `.` or `..`; and what Windows reads as a separator, a drive or one of those. */
const UNSAFE_STEP = sep === "/" ? /^\.{0,2}$|\0/ : /^[. ]*$|[\0\\:]/;

/** Writes `folder/<file.name>` whole and private, unless something is there. */
export async function restoreFile(
  folder: string,
  file: StoredFile,
  bytes: AsyncIterable<Uint8Array>,
  { durable = true, followLinks = false }: { durable?: boolean; followLinks?: boolean },
): Promise<RestoreOutcome> {
  const steps = file.name.split("/");
  if (steps.some((step) => UNSAFE_STEP.test(step))) throw leadsOutside(file, folder);
  const path = join(folder, ...steps);
  try {
    const parent = followLinks ? dirname(path) : await makeFolderInside(folder, steps.slice(0, -1));
    if (!parent) throw leadsOutside(file, folder);
    const target = join(parent, steps.at(-1) as string);
    const found = await compare(target, file, followLinks);
    if (found) return found;
    await writeWholeFile(target, bytes, { replace: false, sync: durable ? "all" : "nothing", leaveNothing: durable });
    // Rounded as a file's `mtime` is, or the file could seem a millisecond older than its backup.
    await utimes(target, new Date(), new Date(Math.round(file.modified)));
    return "restored";
  } catch (error) {
    // A file appeared there meanwhile.
    if (error instanceof SessionStoreError && codeOf(error.cause) === "EEXIST")
      return (await compare(path, file, followLinks)) ?? "differs";
    throw fileFailure("write", path, error);
  }
}

function leadsOutside({ name }: StoredFile, folder: string): SessionArchiveError {
  return new SessionArchiveError("unsafe-name", `${JSON.stringify(name)} leads outside ${folder}`);
}

/** Goes a step at a time, so that not even a folder is made beyond a link that leads out. Gives the real path. */
async function makeFolderInside(folder: string, steps: readonly string[]): Promise<string | undefined> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const root = await realpath(folder);
  let reached = root;
  for (const step of steps) {
    await mkdir(join(reached, step), { mode: 0o700 }).catch(ignoreExisting);
    const real = await realpath(join(reached, step)).catch(ignoreMissing);
    if (!real || !(real + sep).startsWith(root + sep)) return undefined;
    reached = real;
  }
  return reached;
}

async function compare(path: string, file: StoredFile, followLinks: boolean): Promise<RestoreOutcome | undefined> {
  const there = await (followLinks ? stat : lstat)(path).catch(ignoreMissing);
  if (!there) return undefined;
  if (!there.isFile() || (await hashPrefix(createReadStream(path), file.size)) !== file.sha256) return "differs";
  return there.size === file.size ? "same" : "grown";
}
