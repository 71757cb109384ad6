import { type Dirent, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { dirname, sep } from "node:path";
import { systemCode, unlessFailing } from "@baton/session-store";
import { problemAt, type SourceProblem } from "../problem.ts";
import { TRANSCRIPT_ENDING } from "./file-system.ts";

export interface WalkOptions {
  /** Whether to go into a folder, whose own files would be at `depth`: 2 for one in the first. By default, into all. */
  enters?(name: string, depth: number, filesBeside: ReadonlySet<string>): boolean;
  onFolder?(folder: string): void;
  onProblem?(problem: SourceProblem): void;
}

/** A link with another ending is to a file that holds no session. */
const MAY_HOLD_SESSIONS = /^[^.]*$|\.(jsonl?|gz|zst|db)$|\.\w*\W/;

/** None for a folder that is absent or cannot be listed. */
export const namesIn = (folder: string): string[] => unlessFailing(() => readdirSync(folder)) ?? [];

/** The files under `root`, with links followed. Only "no such file" means that there are none. */
export function filesUnder(root: string, { enters, onFolder, onProblem }: WalkOptions = {}): string[] {
  const found: string[] = [];
  const followed = new Set<string>();
  const report = (path: string, error?: unknown): void => reportUnlessAbsent(path, error, onProblem);

  function kindOf(child: Dirent, folder: string): "file" | "folder" | undefined {
    if (!child.isSymbolicLink()) return child.isFile() ? "file" : child.isDirectory() ? "folder" : undefined;
    const path = folder + sep + child.name;
    try {
      const stats = statSync(path);
      if (!stats.isDirectory()) return stats.isFile() ? "file" : undefined;
      const target = realpathSync(path);
      // A link to a folder above would take in all that lies around the store.
      if (followed.has(target) || (realpathSync(folder) + sep).startsWith(target.replace(/[/\\]?$/, sep))) return;
      followed.add(target);
      return "folder";
    } catch (error) {
      if (MAY_HOLD_SESSIONS.test(child.name)) report(path, error);
    }
  }

  function walk(folder: string, depth: number): void {
    onFolder?.(folder);
    const files = new Set<string>();
    const folders: string[] = [];
    try {
      // Most sessions have no folder of their own, and asking is far quicker than failing.
      const isAbsent = depth === 1 && !statSync(folder, { throwIfNoEntry: false });
      if (isAbsent) report(folder);
      for (const child of isAbsent ? [] : readdirSync(folder, { withFileTypes: true })) {
        const kind = kindOf(child, folder);
        if (kind === "file") files.add(child.name);
        if (kind === "folder") folders.push(child.name);
      }
    } catch (error) {
      report(folder, error);
    }
    for (const name of files) found.push(folder + sep + name);
    for (const name of folders) if (enters?.(name, depth + 1, files) ?? true) walk(folder + sep + name, depth + 1);
  }

  walk(root, 1);
  return found;
}

/** Of a transcript that is there both plain and compressed, the plain one. */
export function transcriptsAmong(paths: string[], ending: RegExp = TRANSCRIPT_ENDING): string[] {
  let all: Set<string> | undefined;
  return paths.filter((path) => {
    const [isTranscript, compression] = ending.exec(path) ?? [];
    if (compression) all ??= new Set(paths);
    return isTranscript && !(compression && all?.has(path.slice(0, -compression.length)));
  });
}

export function reportUnlessAbsent(path: string, error: unknown, onProblem: WalkOptions["onProblem"]): void {
  const problem = problemUnlessAbsent(path, error);
  if (problem) onProblem?.(problem);
}

/** What is not there is no problem, unless a link on the way to it leads nowhere: its disk may be unplugged. */
export function problemUnlessAbsent(path: string, error?: unknown): SourceProblem | undefined {
  if (error && systemCode(error) !== "ENOENT" && systemCode(error) !== "ENOTDIR") return problemAt(path, error);
  for (let place = path; place !== dirname(place); place = dirname(place)) {
    const stats = unlessFailing(() => lstatSync(place, { throwIfNoEntry: false }));
    if (!stats) continue;
    if (stats.isSymbolicLink() && !unlessFailing(() => statSync(place))) {
      const cause = `it is a link to ${readlinkSync(place)}, which is not there`;
      return { place, cause, remedy: "Connect its disk, or remove the link." };
    }
    return place === path && !stats.isDirectory() && error
      ? { ...problemAt(path, error), cause: "it is not a folder" }
      : undefined;
  }
  return undefined;
}
