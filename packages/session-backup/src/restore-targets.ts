import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import type { StoredFile } from "@baton/session-archive";
import type { AgentAdapter, Places, StorageRules } from "@baton/session-import";
import { isFolder, unlessFailing } from "@baton/session-store";
import { SessionBackupError } from "./errors.ts";
import { restorePlace } from "./restore-place.ts";

/** The folder that a file must stay inside, and its name in there. */
export interface Target {
  folder: string;
  name: string;
}

export interface Destination {
  adapter: AgentAdapter;
  rules: StorageRules;
  places: Places;
  /** The session's folder on this machine, if its files go to that folder's place and not to the one they had. */
  refileFor?: string;
  /** The session's transcripts on this machine. */
  here: readonly string[];
}

/** Gives a function from each of a state's files to its place: beside the session if that is here, else where its agent looks. */
export async function targetFinder(
  files: readonly StoredFile[],
  { adapter, rules, places, refileFor, here }: Destination,
): Promise<(file: StoredFile) => Target> {
  const project = refileFor && rules.projectFolder?.(isFolder(refileFor) ? realpathSync(refileFor) : refileFor, places);
  function usualPlace({ name }: StoredFile): Target {
    const place = restorePlace(adapter, places, name);
    if (!place)
      throw new SessionBackupError(
        "bad-destination",
        `${JSON.stringify(name)} is not among ${adapter.name}'s sessions`,
      );
    const refiled = project && place.byProject ? place.name.replace(/^[^/]+(?=\/)/, () => project) : place.name;
    return { folder: place.folder, name: refiled };
  }
  const [transcript] = files;
  const [newest] = here;
  if (!transcript || !newest || unlessFailing(() => here.includes(pathOf(usualPlace(transcript))))) return usualPlace;

  const ownFiles = (await adapter.rawFiles(newest, places)).flatMap(({ path }) => path ?? []);
  const twin = [...here, ...ownFiles].find((path) => basename(path) === posix.basename(transcript.name));
  const beside = `${posix.dirname(transcript.name)}/`;
  return (file) => {
    const usual = usualPlace(file);
    if (twin && file.name.startsWith(beside)) return { folder: dirname(twin), name: file.name.slice(beside.length) };
    const moved = existsSync(pathOf(usual))
      ? undefined
      : ownFiles.find((path) => basename(path) === posix.basename(file.name));
    return moved ? { folder: dirname(moved), name: basename(moved) } : usual;
  };
}

export const pathOf = ({ folder, name }: Target): string => join(folder, name);

/** Whether the folder that the files had is, on this machine, another project's. */
export function isTaken(files: readonly StoredFile[], cwd: string, { adapter, rules, places }: Destination): boolean {
  const owner = files.find(({ name }) => posix.basename(name) === rules.ownerFile);
  const place = owner && restorePlace(adapter, places, owner.name);
  return ((place && unlessFailing(() => readFileSync(pathOf(place), "utf8").trim())) ?? cwd) !== cwd;
}
