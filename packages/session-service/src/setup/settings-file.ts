import { chmodSync, chownSync, existsSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { rm, rmdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { codeOf, statOf, unlessFailing, writeWholeFile } from "@baton/session-store";

/** Undefined if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error instanceof TypeError ? new Error("it is not UTF-8 text") : error;
  }
}

/** Whoever made a file read-only, as Nix does, does not want it replaced either. */
export function assertWritable(path: string): void {
  if (((statOf(path)?.mode ?? 0o200) & 0o200) === 0) throw new Error("it is read-only");
}

/** Where a path leads, through any links, even if nothing is there yet. */
export function targetOf(path: string, linksLeft = 40): string {
  if (existsSync(path)) return realpathSync(path);
  const folder = targetOf(dirname(path));
  const link = unlessFailing(() => readlinkSync(path));
  return link && linksLeft > 0 ? targetOf(resolve(folder, link), linksLeft - 1) : join(folder, basename(path));
}

/** The outermost of the folders that writing the file would make. */
export function firstMissingFolder(path: string): string | undefined {
  const folder = dirname(path);
  return existsSync(folder) ? undefined : (firstMissingFolder(folder) ?? folder);
}

/** Links to it, its mode and its owner stay. With no `text` it is deleted. */
export async function writeText(path: string, text: string | undefined): Promise<void> {
  const target = targetOf(path);
  const stats = statOf(target);
  if (text === undefined) return rm(target, { force: true });
  // Replacing it would part it from its other names.
  if (stats && stats.nlink > 1) return writeFile(target, text);
  await writeWholeFile(target, [text], {
    async finish(putInPlace, staged) {
      if (stats) chmodSync(staged, stats.mode);
      if (stats && process.getuid?.() === 0) chownSync(staged, stats.uid, stats.gid);
      putInPlace();
    },
  });
}

/** Those around `path` that are empty, up to and with `outermost`. */
export async function removeFolders(path: string, outermost: string): Promise<void> {
  for (let folder = dirname(path); folder.startsWith(outermost); folder = dirname(folder))
    await rmdir(folder).catch(() => {});
}
