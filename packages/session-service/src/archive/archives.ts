import { join } from "node:path";
import type { Archive } from "@baton/session-archive";
import { failureOf, isDatabase, type KnownArchives, withArchive } from "@baton/session-backup";
import { problemAt } from "@baton/session-import";
import { type Locations, userPath } from "../locations.ts";
import { readSettings, settingsPath, updateSettings } from "../settings.ts";

export const defaultArchive = ({ ownDir }: Locations): string => join(ownDir, "archive");

/** Those that this machine has backed up to, besides the default. None has a password in it. */
export const rememberedArchives = (service: Locations): string[] =>
  (readSettings(service).archives ?? []).map((one) => (isDatabase(one) ? one : userPath(service, one)));

export function knownArchives(service: Locations): KnownArchives {
  const listedIn = settingsPath(service);
  return {
    byDefault: defaultArchive(service),
    listedIn,
    remembered() {
      try {
        return rememberedArchives(service);
      } catch (error) {
        return {
          ...problemAt(listedIn, error),
          remedy: "Mend it. Until then, the archives that it names may be left out.",
        };
      }
    },
  };
}

export interface ChosenArchive {
  /** Opens it. */
  location: string;
  /** Safe to print and store. */
  shown: string;
  hasPassword: boolean;
}

/** A folder or URL as a user typed it. */
export async function chosenArchive(
  service: Locations,
  typed: string = defaultArchive(service),
): Promise<ChosenArchive> {
  const { kind, shown, hasPassword } = (await import("@baton/session-archive")).parseLocation(typed);
  const folder = userPath(service, typed);
  return kind === "folder" ? { location: folder, shown: folder, hasPassword } : { location: typed, shown, hasPassword };
}

/** Loaded late, since every list loads this file. */
const checkSettings = async (service: Locations): Promise<unknown> =>
  (await import("../checked-settings.ts")).checkedSettings(service);

/** The one archive that was typed, or else all that this machine knows. */
export async function archivesToAsk(service: Locations, typed: string | undefined): Promise<string[]> {
  await checkSettings(service);
  if (typed !== undefined) return [(await chosenArchive(service, typed)).location];
  return [...new Set([defaultArchive(service), ...rememberedArchives(service)])];
}

/** Makes a new archive and remembers it. One that is remembered is never made anew: its disk may be unplugged. */
export async function withArchiveToWrite<Result>(
  service: Locations,
  { location, shown }: ChosenArchive,
  use: (archive: Archive) => Promise<Result>,
): Promise<Result> {
  await checkSettings(service);
  const isNew = !rememberedArchives(service).includes(shown);
  const isDefault = shown === defaultArchive(service);
  try {
    return await withArchive(location, { create: isNew || isDefault }, async (archive) => {
      const { archives = [] } = readSettings(service);
      if (isNew && !isDefault) await updateSettings(service, { archives: [...archives, shown] });
      return use(archive);
    });
  } catch (cause) {
    throw failureOf(knownArchives(service), shown, cause);
  }
}
