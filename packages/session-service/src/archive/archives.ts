import { join } from "node:path";
import type { Archive, OpenArchiveOptions, PassphraseRequest } from "@baton/session-archive";
import { failureOf, isDatabase, type KnownArchives, withArchive } from "@baton/session-backup";
import { problemAt, type SourceProblem } from "@baton/session-import";
import { platform } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { type Locations, userPath } from "../locations.ts";
import { readSettings, settingsPath, updateSettings } from "../settings.ts";

export const defaultArchive = ({ ownDir }: Locations): string => join(ownDir, "archive");

/** Those that this machine has backed up to, besides the default. None has a password in it. */
const rememberedArchives = (service: Locations): string[] =>
  (readSettings(service).archives ?? []).map((one) => (isDatabase(one) ? one : userPath(service, one)));

export type AskPassphrase = (request: PassphraseRequest) => Promise<string | undefined> | string | undefined;

/** What opening an archive takes of a service. */
interface ArchiveUser extends Locations {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly askPassphrase?: AskPassphrase;
  notify(notice: { kind: "warning"; message: string }): void;
}

/** What every archive is opened with. */
export function archiveAccess(service: ArchiveUser, mayAsk = true): OpenArchiveOptions {
  const { ownDir, home, env, askPassphrase } = service;
  return {
    env: { ...env, HOME: home },
    keyFolder: join(ownDir, "keys"),
    passphrase(request) {
      const given = env.BATON_ARCHIVE_PASSWORD;
      if (!given && !(mayAsk && askPassphrase)) return undefined;
      const message = `The archive at ${request.location} will be encrypted. A lost passphrase cannot be recovered.`;
      if (request.isNew) service.notify({ kind: "warning", message });
      return given || askPassphrase?.(request);
    },
  };
}

export function knownArchives(service: ArchiveUser): KnownArchives {
  const listedIn = settingsPath(service);
  return {
    byDefault: defaultArchive(service),
    listedIn,
    access: (mayAsk) => archiveAccess(service, mayAsk),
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

export interface WriteChoice {
  /** True also converts an archive that is not encrypted. By default a new one is encrypted, unless it is the default. */
  encrypt?: boolean;
  /** False never makes an archive: a folder that is absent may be on a disk that is unplugged. */
  create?: boolean;
  /** Asked before the first backup to a database that is not encrypted. */
  confirmDatabase?(shown: string): Promise<boolean>;
  onProgress?(progress: { done: number; total: number }): void;
}

/** Makes a new archive and remembers it. One that is remembered is never made anew: its disk may be unplugged. */
export async function withArchiveToWrite<Result>(
  service: ArchiveUser,
  { location, shown }: ChosenArchive,
  choice: WriteChoice,
  use: (archive: Archive) => Promise<Result>,
): Promise<Result> {
  await checkSettings(service);
  const isDefault = shown === defaultArchive(service);
  const isNew = !isDefault && !rememberedArchives(service).includes(shown);
  const options: OpenArchiveOptions = {
    ...archiveAccess(service),
    create: choice.create !== false && (isNew || isDefault),
    encrypt: choice.encrypt ?? (isDefault ? undefined : true),
  };
  const agreeToClear = async (): Promise<void> => {
    if (isNew && isDatabase(shown) && (await choice.confirmDatabase?.(shown)) === false)
      throw new SessionServiceError("cancelled", "Backup cancelled");
  };
  if (choice.encrypt === false) await agreeToClear();
  try {
    return await withArchive(location, options, async (archive) => {
      const encryption = await archive.encryption();
      if (isNew && encryption === "none" && choice.encrypt === undefined) {
        const message = `The archive at ${shown} is not encrypted. To convert it: ${encryptCommand(shown)}`;
        service.notify({ kind: "warning", message });
        await agreeToClear();
      }
      if (choice.encrypt || encryption === "converting")
        await archive.encrypt({ onProgress: (done, total) => choice.onProgress?.({ done, total }) });
      const { archives = [] } = readSettings(service);
      if (isNew) await updateSettings(service, { archives: [...new Set([...archives, shown])] });
      return use(archive);
    });
  } catch (cause) {
    throw failureOf(knownArchives(service), shown, cause);
  }
}

const encryptCommand = (shown: string): string => `baton backup --encrypt --to ${platform.shellWord(shown)}`;

/** An older Baton can go on writing to a synced folder until the new marker reaches it. */
export async function clearFilesIn(archive: Archive): Promise<SourceProblem[]> {
  if ((await archive.encryption()) !== "mixed") return [];
  const remedy = `If an older Baton of yours wrote them, take them in: ${encryptCommand(archive.location)}`;
  return [{ place: `some files in ${archive.location}`, cause: "they are not encrypted", remedy }];
}
