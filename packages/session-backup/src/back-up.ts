import { createReadStream, statSync } from "node:fs";
import type { Archive, BackupReport, SourceFile, SourceSession } from "@baton/session-archive";
import {
  type AgentAdapter,
  type Places,
  problemAt,
  problemUnlessAbsent,
  type RawFile,
  type SourceProblem,
} from "@baton/session-import";
import type { SessionKey } from "@baton/session-store";
import type { ArchivedSummary } from "./archived-summary.ts";
import { groupsOf } from "./group-items.ts";
import { type ListedState, locatorOf } from "./listed-state.ts";
import { needsOf } from "./narrow-items.ts";
import { type StoredItem, storageIdOf } from "./storage-id.ts";

export interface BackUpOptions {
  places: Places;
  agents: readonly AgentAdapter[];
  /** What the archive holds already, to tell when an original has lost something. */
  stored?: readonly ListedState[];
  /** Stores only these of the items. The others still tell which files share an id, and which hold a fork's start. */
  only?: ReadonlySet<StoredItem>;
  /** The originals are about to be deleted: nobody is writing them, and they are stored even if they were forgotten. */
  beforeDeletion?: boolean;
  onProgress?(done: number): void;
}

export interface BackupOutcome extends Omit<BackupReport, "problems"> {
  /** What could not be read, and so is not stored. */
  problems: SourceProblem[];
  /**
   * Originals that hold less than their backup. After `truncated` and `damaged` the earlier file stays current. After
   * `shortened` it is an earlier state, and after `recreated` a session of its own.
   */
  warnings: (SessionKey & { file: string; kind: "truncated" | "damaged" | "shortened" | "recreated" })[];
}

/** Stores what is new in the items. */
export async function backUp(
  archive: Archive,
  items: readonly StoredItem[],
  options: BackUpOptions,
): Promise<BackupOutcome> {
  const { places, agents, beforeDeletion, onProgress } = options;
  const stored = new Map(options.stored?.map((state) => [locatorOf(state), state.summary]));
  const ids = new Map(items.map((item) => [item.locator, storageIdOf(item)]));
  const groups = groupsOf(items, stored).filter((group) => group.items.some((item) => options.only?.has(item) ?? true));
  const problems: SourceProblem[] = [];
  const warnings: BackupOutcome["warnings"] = [];
  const listings = new Map<string, unknown>();
  /** Each file's path, by its agent and its name in the archive. */
  const paths = new Map<string, string>();

  function asSources(item: StoredItem, files: RawFile[]): SourceFile[] {
    return files.flatMap((file) => {
      paths.set(`${item.agent}/${file.name}`, file.path ?? item.locator);
      try {
        return { ...asSource(file, item), finished: beforeDeletion };
      } catch (error) {
        const problem = problemUnlessAbsent(file.path ?? item.locator, error);
        if (problem) problems.push(problem);
        return [];
      }
    });
  }
  async function orProblem(item: StoredItem, list: () => RawFile[] | Promise<RawFile[]>): Promise<RawFile[]> {
    try {
      return await list();
    } catch (error) {
      problems.push(problemAt(item.locator, error));
      return [];
    }
  }

  async function* sessions(): AsyncGenerator<SourceSession> {
    // Oldest first, so that a fork mostly depends on its parent and not the other way round.
    for (const { key, items: group } of groups.reverse()) {
      const [item] = group;
      const adapter = agents.find(({ name }) => name === item.agent) as AgentAdapter;
      const raw = new Map<string, RawFile>();
      for (const member of group)
        for (const file of await orProblem(member, () => adapter.rawFiles(member.locator, places, listings)))
          raw.set(file.name, file);
      const files = [...raw.values()];
      const linked = async (): Promise<RawFile[]> => (await adapter.storage?.())?.linkedFiles?.(files) ?? [];
      yield {
        ...key,
        files: asSources(item, files),
        linkedFiles: async () => asSources(item, await orProblem(item, linked)),
        async summarize() {
          const before = stored.get(locatorOf(key));
          const isShorter =
            before && before.locator === item.locator && (item.row?.messageCount ?? 0) < before.messageCount;
          if (isShorter) warnings.push({ ...key, file: item.locator, kind: "shortened" });
          const isAnew = stored.get(locatorOf({ ...key, id: storageIdOf(item) }))?.locator === item.locator;
          if (!before && isAnew) warnings.push({ ...key, file: item.locator, kind: "recreated" });
          return { ...summaryOf(item), needs: await needsOf(item, ids, agents) };
        },
      };
    }
  }

  const report = await archive.backUp(sessions(), {
    home: places.home,
    includeForgotten: beforeDeletion,
    onProgress: ({ stored, unchanged, forgotten }) => stored > 0 && onProgress?.(stored + unchanged + forgotten),
  });
  for (const { agent, id, file: name, kind, reason = "" } of report.problems) {
    const file = paths.get(`${agent}/${name}`) ?? name;
    if (kind === "unreadable")
      problems.push({ place: file, cause: reason, remedy: "Check who owns it, and its disk." });
    else warnings.push({ agent, id, file, kind });
  }
  return { ...report, problems, warnings };
}

function asSource({ name, path, read }: RawFile, session: StoredItem): SourceFile {
  if (!path) return { name, read, modified: +session.modified, stamp: session.stamp ?? crypto.randomUUID() };
  const stats = statSync(path);
  return {
    name,
    modified: stats.mtimeMs,
    // The change time is in it because a program can set the other one back.
    stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`,
    read: () => createReadStream(path, { highWaterMark: Math.min(Math.max(stats.size, 1 << 14), 1 << 20) }),
  };
}

function summaryOf({ row, remote, movedTo, subfolder, locator, size, modified }: StoredItem): Partial<ArchivedSummary> {
  const place = { locator, size, modified: (row?.modified ?? modified).toISOString() };
  if (!row) return place;
  const { source, cwd, title, messageCount, created, parentSession, isSubagent, origin } = row;
  const relations = { parentSession, partOf: isSubagent ? (parentSession ?? row.id) : undefined };
  return {
    source,
    cwd,
    remote,
    movedTo,
    subfolder,
    title,
    messageCount,
    created,
    ...relations,
    origin: origin && { source: origin.source },
    ...place,
  };
}
