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

/** The items as sessions to store, oldest first. Those with the same agent and id are one session with several files. */
export async function* backupSources(
  service: Service,
  items: readonly InventoryItem[],
  onFailure: (item: InventoryItem, reason: string) => void,
  finished?: boolean,
): AsyncGenerator<SourceSession> {
  const groups = new Map<string, [InventoryItem, ...InventoryItem[]]>();
  for (const item of items) {
    const key = `${item.agent}/${idOf(item)}`;
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  const listings = new Map<string, unknown>();
  const ids = new Map(items.map((item) => [item.locator, idOf(item)]));
  // A parent before its fork, so that the fork is the one that depends on the other.
  for (const group of [...groups.values()].reverse()) {
    const [item] = group;
    const adapter = service.agents.find(({ name }) => name === item.agent) as AgentAdapter;
    const raw = new Map<InventoryItem, RawFile[]>();
    const filesOf = async (list: (member: InventoryItem) => Promise<RawFile[]>): Promise<SourceFile[]> => {
      const files = new Map<string, SourceFile>();
      for (const member of group) {
        try {
          for (const file of await list(member)) {
            const source = asSource(file, member);
            if (source && !files.has(file.name)) files.set(file.name, { ...source, finished });
          }
        } catch (error) {
          onFailure(member, messageOf(error));
        }
      }
      return [...files.values()];
    };
    const ownFiles = async (member: InventoryItem): Promise<RawFile[]> => {
      const files = await adapter.rawFiles(member.locator, service, listings);
      raw.set(member, files);
      return files;
    };
    const linkedFiles = async (member: InventoryItem): Promise<RawFile[]> =>
      (await adapter.storage?.())?.linkedFiles?.(raw.get(member) ?? []) ?? [];
    yield {
      agent: item.agent,
      id: idOf(item),
      files: await filesOf(ownFiles),
      linkedFiles: () => filesOf(linkedFiles),
      summarize: async () => ({ ...summaryOf(item), ...(await relationsOf(service, item, ids)) }),
    };
  }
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
