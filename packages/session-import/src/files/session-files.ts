import { createReadStream, readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import type { AgentAdapter, FoundSession, Places, RawFile, SessionFolder } from "../adapter.ts";
import { isPlainName, stampOf, stemOf, transcriptsIn } from "./file-system.ts";

const SUBAGENT_DEPTH = 5;

/** Gives what `make` gave for the same key while other sessions' files were being named. */
export type Once = <Value>(key: string, make: () => Value) => Value;

/** How an agent with a file for each session lays them out. */
export interface FileLayout {
  folders(places: Places): SessionFolder[];
  /** The names of transcripts, if not `*.jsonl`. Its one group is the ending of a compressed file. */
  ending?: RegExp;
  /** Which of the transcripts in the folders are sessions. By default, all. */
  sessionsAmong?(paths: string[]): string[];
  /** A session's files outside the folder that is named after it. */
  sideFiles?(path: string, once: Once): string[];
}

/** The part of an adapter that follows from the layout alone. */
export function sessionFiles(layout: FileLayout): Required<Pick<AgentAdapter, "folders" | "discover" | "rawFiles">> {
  return {
    folders: layout.folders,
    discover(places): FoundSession[] {
      const paths = layout
        .folders(places)
        .flatMap(({ path, depth }) => transcriptsIn(resolve(path), { depth, ending: layout.ending }));
      return (layout.sessionsAmong?.(paths) ?? paths).flatMap((locator) => {
        const stats = statOf(locator);
        if (!stats?.isFile()) return [];
        return {
          locator,
          stamp: stampOf(locator, stats),
          size: stats.size,
          modified: stats.mtime,
        };
      });
    },
    rawFiles(locator, places, listings = new Map<string, unknown>()): RawFile[] {
      const once: Once = <Value>(key: string, make: () => Value) =>
        (listings.get(key) ?? listings.set(key, make()).get(key)) as Value;
      const folder = layout.folders(places).find(({ path }) => locator.startsWith(resolve(path) + sep));
      const nameOf = (path: string): string =>
        join(folder?.name ?? "", relative(folder?.path ?? dirname(locator), path)).replaceAll(sep, "/");
      const beside = (layout.sideFiles?.(locator, once) ?? []).filter((path) => statOf(path)?.isFile());
      const paths = new Set([locator, ...filesUnder(join(dirname(locator), stemOf(locator))), ...beside]);
      return Array.from(paths, (path) => ({ name: nameOf(path), path, read: () => createReadStream(path) }));
    },
  };
}

/** Links are not followed: they could lead anywhere. */
export function filesUnder(folder: string): string[] {
  // Most sessions have no such folder, and asking is far quicker than failing.
  if (!statOf(folder)) return [];
  return (unlessFailing(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((child) => {
    const path = join(folder, child.name);
    return child.isDirectory() ? filesUnder(path) : child.isFile() ? [path] : [];
  });
}

/** A folder that an environment variable names, with `~` for the home folder. */
export function folderFromEnv({ env, home }: Places, name: string): string | undefined {
  return withHome(env?.[name] ?? "", home) || undefined;
}

export const withHome = (path: string, home: string): string => path.replace(/^~(?=$|[/\\])/, () => home);

/** The transcripts in the folder that is named after a session, each with its name: xcsh's and oh-my-pi's subagents. */
export function sessionsAmongArtifacts(path: string, onFolder?: (folder: string) => void): [string, string][] {
  if (!isPlainName(stemOf(path).replaceAll(".", ""))) return [];
  const files = transcriptsIn(join(dirname(path), stemOf(path)), {
    depth: SUBAGENT_DEPTH,
    attachments: true,
    onFolder,
  });
  return files.sort().map((file) => [stemOf(file), file]);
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
