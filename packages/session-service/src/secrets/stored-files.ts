import { existsSync, realpathSync, statSync } from "node:fs";
import { filesUnder, type OtherCopy, type RawFile, type SourceProblem } from "@baton/session-import";
import { noteProblem } from "../problems.ts";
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
