import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import {
  filesUnder,
  type OtherCopy,
  problemUnlessAbsent,
  type RawFile,
  type SourceProblem,
} from "@baton/session-import";
import { placesOf, type Service } from "../service.ts";
import { readStream } from "./scan-file.ts";

/** A session that lies on this machine. Without `agent` it is a file outside any agent's store. */
export interface LiveItem {
  agent?: string;
  locator: string;
  stamp?: string;
  size: number;
}

/** The files that a backup stores, but for those that only reading them can name. */
export async function rawFilesOf(
  service: Service,
  { agent, locator }: LiveItem,
  listings: Map<string, unknown>,
): Promise<RawFile[]> {
  const adapter = service.agents.find(({ name }) => name === agent);
  if (adapter) return adapter.rawFiles(locator, placesOf(service), listings);
  // A page is packed, so only its reader sees what it holds.
  return /\.html(#.*)?$/i.test(locator) ? [] : [{ name: locator, path: locator, read: () => readStream(locator) }];
}

export async function linkedFilesOf(service: Service, { agent }: LiveItem, files: RawFile[]): Promise<RawFile[]> {
  const rules = await service.agents.find(({ name }) => name === agent)?.storage?.();
  return (await rules?.linkedFiles?.(files)) ?? [];
}

/** Each file of the agents' other copies that `isWanted`. */
export async function otherCopies(
  service: Service,
  source: string | undefined,
  problems: SourceProblem[],
  isWanted: (copy: OtherCopy) => boolean = () => true,
): Promise<(OtherCopy & { agent: string })[]> {
  const found: (OtherCopy & { agent: string })[] = [];
  for (const { name: agent, storage } of service.agents.filter(({ name }) => !source || name === source)) {
    const copies = (await storage?.())?.otherCopies?.(placesOf(service)) ?? [];
    for (const copy of copies.filter(isWanted))
      for (const path of filesAt(copy.path, problems)) found.push({ ...copy, path, agent });
  }
  return found;
}

/** The file itself, or those under a folder. */
export function filesAt(path: string, problems: SourceProblem[]): string[] {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return filesUnder(path, { onProblem: (problem) => problems.push(problem) });
    return stats.isFile() ? [path] : [];
  } catch (error) {
    noteProblem(problems, path, error);
    return [];
  }
}

/** A database's own file, and its log if it has one. */
export const databaseFiles = (path: string): string[] => [path, `${realpathSync(path)}-wal`].filter(existsSync);

/** A folder's problem stands for those inside it. */
export function onePerPlace(problems: SourceProblem[]): SourceProblem[] {
  const byPlace = new Map(problems.map((problem) => [problem.place, problem]));
  const isInside = (path: string): boolean =>
    dirname(path) !== path && (byPlace.has(dirname(path)) || isInside(dirname(path)));
  return [...byPlace.values()].filter(({ place }) => !isInside(place));
}

/** An agent may delete a file between its being listed and read, which is no problem. */
export function noteProblem(problems: SourceProblem[], place: string, error: unknown): void {
  const problem = problemUnlessAbsent(place, error);
  if (problem) problems.push(problem);
}
