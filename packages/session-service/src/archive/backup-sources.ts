import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import type { SourceFile, SourceSession } from "@baton/session-archive";
import type { InventoryItem } from "@baton/session-catalog";
import { type AgentAdapter, openSession, type RawFile } from "@baton/session-import";
import { parseSessionFileName } from "@baton/session-store";
import { messageOf } from "../errors.ts";
import type { Service } from "../service.ts";
import type { ArchivedSummary } from "./archived-summary.ts";

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;

/** A damaged file must keep its session's id, or it would stand beside the good state instead of behind it. */
export function idOf({ row, locator }: Pick<InventoryItem, "row" | "locator">): string {
  if (row && !row.damage) return row.id;
  const name = basename(locator);
  const hasNoIdInName = !/\d/.test(name);
  return (
    parseSessionFileName(locator)?.id ??
    UUID.exec(hasNoIdInName ? locator : name)?.[0] ??
    (hasNoIdInName ? locator : name)
  );
}

export interface SourceOptions {
  onFailure(item: InventoryItem, reason: string): void;
  /** Nobody is writing these sessions. */
  finished?: boolean;
}

/** The items as sessions to store. Those with the same agent and id are one session with several files. */
export async function* backupSources(
  service: Service,
  items: readonly InventoryItem[],
  { onFailure, finished }: SourceOptions,
): AsyncGenerator<SourceSession> {
  const groups = new Map<string, [InventoryItem, ...InventoryItem[]]>();
  for (const item of items) {
    const key = `${item.agent}/${idOf(item)}`;
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  const ids = new Map(items.map((item) => [item.locator, idOf(item)]));
  const filesOf = await fileLister(service, items);
  // Oldest first, so that a fork mostly depends on its parent and not the other way round.
  for (const group of [...groups.values()].reverse()) {
    const [item] = group;
    const members = group.map((member) => ({ member, files: filesOf(member) }));
    const gather = async (kind: keyof SessionFiles): Promise<SourceFile[]> => {
      const byName = new Map<string, SourceFile>();
      for (const { member, files } of members) {
        try {
          for (const file of await files[kind]()) {
            const source = asSource(file, member);
            if (source && !byName.has(file.name)) byName.set(file.name, { ...source, finished });
          }
        } catch (error) {
          onFailure(member, messageOf(error));
        }
      }
      return [...byName.values()];
    };
    yield {
      agent: item.agent,
      id: idOf(item),
      files: await gather("watched"),
      linkedFiles: () => gather("linked"),
      summarize: async () => ({ ...summaryOf(item), ...(await relationsOf(service, item, ids)) }),
    };
  }
}

/** The files whose stamps tell whether a session changed, and the rest, which are costly to name. */
type SessionFiles = Record<"watched" | "linked", () => Promise<RawFile[]>>;

async function fileLister(
  service: Service,
  items: readonly InventoryItem[],
): Promise<(item: InventoryItem) => SessionFiles> {
  const listings = new Map<string, unknown>();
  const adapterOf = ({ agent }: InventoryItem) => service.agents.find(({ name }) => name === agent) as AgentAdapter;
  // To name the files of a session in a database is to read it all, so the first name is taken from an earlier backup.
  const earlier = items.some((item) => !adapterOf(item).folders) ? await service.archives.states() : [];
  const firstNames = new Map(earlier.map(({ summary, file }) => [summary.locator, file]));
  return (item) => {
    const adapter = adapterOf(item);
    let listed: RawFile[] | undefined;
    const raw = async (): Promise<RawFile[]> => (listed ??= await adapter.rawFiles(item.locator, service, listings));
    const name = adapter.folders ? undefined : firstNames.get(item.locator);
    if (!name)
      return { watched: raw, linked: async () => (await adapter.storage?.())?.linkedFiles?.(await raw()) ?? [] };
    async function* read(): AsyncGenerator<Uint8Array> {
      yield* ((await raw())[0] as RawFile).read();
    }
    return { watched: async () => [{ name, read }], linked: async () => (await raw()).slice(1) };
  };
}

/** Undefined for a file that has just been deleted. */
function asSource({ name, path, read }: RawFile, session: InventoryItem): SourceFile | undefined {
  if (!path) return { name, read, modified: +session.modified, stamp: session.stamp ?? crypto.randomUUID() };
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  return {
    name,
    modified: stats.mtimeMs,
    // The change time is in it because a program can set the other one back.
    stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`,
    read: () => createReadStream(path, { highWaterMark: Math.min(Math.max(stats.size, 1 << 14), 1 << 20) }),
  };
}

function summaryOf({ row, locator, size, modified }: InventoryItem): Partial<ArchivedSummary> {
  const place = { locator, size, modified: (row?.modified ?? modified).toISOString() };
  if (!row) return place;
  const { source, cwd, title, messageCount, created, parentSession, origin } = row;
  return {
    source,
    cwd,
    title,
    messageCount,
    created,
    parentSession,
    origin: origin && { source: origin.source },
    ...place,
  };
}

/** Some agents keep a subagent, or the start of a fork's history, in a file that is a session of its own. */
async function relationsOf(
  service: Service,
  item: InventoryItem,
  ids: ReadonlyMap<string, string>,
): Promise<Pick<ArchivedSummary, "partOf" | "needs">> {
  const { row } = item;
  if (row && (!row.parentSession || row.source === "baton")) return {};
  const needs = new Set<string | undefined>();
  const options = {
    skip: ["subagents", "images", "name"] as const,
    onPath: (path: string) => needs.add(ids.get(path)),
  };
  // A file that cannot be read is stored all the same.
  const opened = await openSession(item, options, service.agents).catch(() => undefined);
  opened?.close();
  const others = [...needs].filter((id): id is string => id !== undefined && id !== idOf(item));
  return {
    partOf: row ? undefined : opened?.session.header.parentSession,
    needs: others.length > 0 ? others : undefined,
  };
}
