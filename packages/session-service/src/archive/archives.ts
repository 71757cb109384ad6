import { join } from "node:path";
import type { Archive, OpenArchiveOptions } from "@baton/session-archive";
import { type Locations, userPath } from "../locations.ts";
import { readSettings, updateSettings } from "../settings.ts";

export const defaultArchive = ({ ownDir }: Locations): string => join(ownDir, "archive");

export const isDatabase = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

/** The default archive, and those that this machine has backed up to. None has a password in it. */
export function knownArchives(service: Locations): string[] {
  const listed = (readSettings(service).archives ?? []).map((one) => (isDatabase(one) ? one : userPath(service, one)));
  return [...new Set([defaultArchive(service), ...listed])];
}

export async function rememberArchive(service: Locations, shown: string): Promise<void> {
  if (knownArchives(service).includes(shown)) return;
  await updateSettings(service, { archives: [...(readSettings(service).archives ?? []), shown] });
}

/** A folder or URL as a user typed it. `location` opens it, and `shown` is safe to print and store. */
export async function chosenArchive(
  service: Locations,
  typed: string = defaultArchive(service),
): Promise<{ location: string; shown: string; hasPassword: boolean }> {
  const { kind, shown, hasPassword } = (await import("@baton/session-archive")).parseLocation(typed);
  const folder = userPath(service, typed);
  return kind === "folder" ? { location: folder, shown: folder, hasPassword } : { location: typed, shown, hasPassword };
}

export async function withArchive<Result>(
  location: string,
  options: OpenArchiveOptions,
  use: (archive: Archive) => Promise<Result>,
): Promise<Result> {
  const archive = await (await import("@baton/session-archive")).openArchive(location, options);
  try {
    return await use(archive);
  } finally {
    await archive.close();
  }
}
