import { createReadStream, lstatSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { parseSessionFileName } from "@baton/session-store";
import type { AgentAdapter, RawFile, SessionFolder } from "../adapter.ts";
import type { Places } from "../places.ts";
import { type SourceProblem, unknownLayout } from "../problem.ts";
import type { Discovery } from "../source.ts";
import { stampOf, stemOf, TRANSCRIPT_ENDING } from "./file-system.ts";
import { filesUnder, problemUnlessAbsent, transcriptsAmong, type WalkOptions } from "./walk.ts";

/** A file that is named after a session and holds data, in a form that no reader here knows. */
const OTHER_FORM =
  /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|_[\da-f]{16})\.(json|ndjson|pb|db|sqlite3?|jsonl\.(xz|br|bz2|lz4|enc))$/;
const DATABASE = /\.(db|sqlite3?)$/;

/** What `rawFiles` lends a layout for naming a session's other files. */
interface SideFileFinder {
  filesUnder(folder: string): string[];
  /** What `list` gives, by each one's key. It is called once for all the sessions that ask under the same `name`. */
  grouped(name: string, list: () => string[], keyOf: (path: string) => string | undefined): Map<unknown, string[]>;
}

/** How an agent with a file for each session lays them out. */
export interface FileLayout {
  /** `onProblem` hears of a setting that may name another folder, and cannot be read or followed. */
  folders(places: Places, onProblem?: (problem: SourceProblem) => void): SessionFolder[];
  /** The ending of transcripts, if not `.jsonl`. Its one group is the ending of a compressed file. */
  ending?: RegExp;
  /** Which folders can hold sessions. By default all, but for one that is named after a transcript beside it. */
  enters?: WalkOptions["enters"];
  /** Which of the transcripts are not another one's side files. By default, all. */
  sessionsAmong?(paths: string[]): string[];
  /** A session's files outside the folder that is named after it. */
  sideFiles?(path: string, finder: SideFileFinder): string[];
}

/** The part of an adapter that follows from the layout alone. */
export function sessionFiles(layout: FileLayout): Required<Pick<AgentAdapter, "folders" | "discover" | "rawFiles">> {
  return {
    folders: layout.folders,
    discover: (places) => discover(layout, places),
    rawFiles: (locator, places, listings = new Map()) => rawFiles(layout, locator, places, listings),
  };
}

const isNoAttachment: WalkOptions["enters"] = (name, _, files) =>
  !files.has(`${name}.jsonl`) && !files.has(`${name}.jsonl.gz`) && !files.has(`${name}.jsonl.zst`);

function discover(layout: FileLayout, places: Places): Discovery {
  const problems: SourceProblem[] = [];
  const folderOf = new Map<string, SessionFolder>();
  for (const { path, name, depth } of layout.folders(places, (problem) => problems.push(problem))) {
    const folder = { path: resolve(path), name, depth };
    // A flat folder is the user's own choice, and may hold anything.
    const enters = depth === 1 ? () => false : (layout.enters ?? isNoAttachment);
    const files = filesUnder(folder.path, { enters, onProblem: (problem) => problems.push(problem) });
    const transcripts = transcriptsAmong(files, layout.ending);
    for (const transcript of transcripts) folderOf.set(transcript, folder);
    if (depth > 1 && transcripts.length < files.length) problems.push(...inOtherForms(folder, files, transcripts));
  }
  const paths = [...folderOf.keys()];
  const sessions = (layout.sessionsAmong?.(paths) ?? paths).flatMap((locator) => {
    try {
      const stats = statSync(locator);
      const parent = parentFolder(locator, folderOf.get(locator));
      const parentId = parent && (parseSessionFileName(`${parent}.jsonl`)?.id ?? basename(parent));
      return { locator, stamp: stampOf(locator, stats), size: stats.size, modified: stats.mtime, parentId };
    } catch (error) {
      const problem = problemUnlessAbsent(locator, error);
      if (problem) problems.push(problem);
      return [];
    }
  });
  return { sessions, problems };
}

/** For a file that lies deeper than sessions do: the folder that was named after its parent. */
function parentFolder(locator: string, folder: SessionFolder | undefined): string | undefined {
  let end = folder?.path.length ?? -1;
  for (let depth = folder?.depth ?? 0; depth > 0 && end !== -1; depth--) end = locator.indexOf(sep, end + 1);
  return end === -1 ? undefined : locator.slice(0, end);
}

function inOtherForms(folder: SessionFolder, files: string[], transcripts: string[]): SourceProblem[] {
  const nameOf = (path: string): string => basename(path).replace(/\..*/, "");
  const known = new Set(transcripts.map(nameOf));
  const [first, ...more] = files.filter(
    (path) =>
      (OTHER_FORM.test(path) || (DATABASE.test(path) && dirname(path) === folder.path)) &&
      !known.has(nameOf(path)) &&
      !parentFolder(path, folder),
  );
  if (!first) return [];
  const others = more.length > 0 ? `, as are ${more.length} more in ${folder.path}` : "";
  return [unknownLayout(first, `it is in a form that Baton does not know${others}`)];
}

function rawFiles(layout: FileLayout, locator: string, places: Places, listings: Map<string, unknown>): RawFile[] {
  const once = <Value>(name: string, make: () => Value): Value =>
    (listings.get(name) ?? listings.set(name, make()).get(name)) as Value;
  const finder: SideFileFinder = {
    filesUnder(folder) {
      if (lstatSync(folder, { throwIfNoEntry: false })?.isFile() !== false) return [];
      const unreadable: string[] = [];
      return filesUnder(folder, { onProblem: ({ place }) => unreadable.push(place) }).concat(unreadable);
    },
    grouped: (name, list, keyOf) =>
      once(name, () => {
        const groups = new Map<unknown, string[]>();
        for (const path of list()) if (!groups.get(keyOf(path))?.push(path)) groups.set(keyOf(path), [path]);
        return groups;
      }),
  };
  const folders = once(`folders around ${dirname(locator)}`, () => layout.folders(places));
  const folder = folders
    .map((one) => ({ ...one, path: resolve(one.path) }))
    .find(({ path }) => locator.startsWith(path + sep));
  const own = finder.filesUnder(join(dirname(locator), stemOf(locator)));
  const left = leftByParent(locator, parentFolder(locator, folder), finder);
  return Array.from(new Set([locator, ...own, ...left, ...(layout.sideFiles?.(locator, finder) ?? [])]), (path) => ({
    name: join(folder?.name ?? "", relative(folder?.path ?? dirname(locator), path)).replaceAll(sep, "/"),
    path,
    read: () => createReadStream(path),
  }));
}

/** The side files of a session that is gone go with the first of its subagents. */
function leftByParent(locator: string, parent: string | undefined, finder: SideFileFinder): string[] {
  if (!parent) return [];
  const kindOf = (path: string): string => (TRANSCRIPT_ENDING.test(path) ? "transcripts" : "others");
  const files = finder.grouped(`left in ${parent}`, () => finder.filesUnder(parent).sort(), kindOf);
  return files.get("transcripts")?.[0] === locator ? (files.get("others") ?? []) : [];
}

/** The agent's own folder, told from the path of a file somewhere under its `sessions`. */
export function agentFolderOf(path: string): string | undefined {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) !== "sessions" && basename(folder) !== "archived_sessions") continue;
    const parent = dirname(folder);
    return basename(parent) === "archive" ? dirname(parent) : parent;
  }
  return undefined;
}
