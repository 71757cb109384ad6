import { type AgentAdapter, openSession } from "@baton/session-import";
import { type StoredItem, storageIdOf } from "./storage-id.ts";

/** The items with these ids, and all that reading them takes: their subagents, and where their history starts. */
export async function withFamilies(
  items: readonly StoredItem[],
  chosen: Iterable<string>,
  agents: readonly AgentAdapter[],
): Promise<Set<StoredItem>> {
  const ids = new Map(items.map((item) => [item.locator, storageIdOf(item)]));
  const byName = new Map<string, StoredItem[]>();
  for (const item of items) {
    const parent = item.row?.isSubagent ? item.row.parentSession : item.parentId;
    for (const name of [storageIdOf(item), parent]) if (name && !byName.get(name)?.push(item)) byName.set(name, [item]);
  }
  const family = new Set([...chosen].flatMap((id) => byName.get(id) ?? []));
  for (const item of family) {
    for (const member of byName.get(storageIdOf(item)) ?? []) family.add(member);
    for (const id of (await needsOf(item, ids, agents)) ?? []) for (const one of byName.get(id) ?? []) family.add(one);
  }
  return family;
}

/** Some agents keep the start of a fork's history in a file that is a session of its own. */
export async function needsOf(
  item: StoredItem,
  ids: ReadonlyMap<string, string>,
  agents: readonly AgentAdapter[],
): Promise<string[] | undefined> {
  if (!item.row?.parentSession || item.row.source === "baton") return undefined;
  const needs = new Set<string | undefined>();
  const onPath = (path: string): unknown => needs.add(ids.get(path));
  // The list has named a file that cannot be opened, and it is stored all the same.
  const opened = await openSession(item, { skip: ["subagents", "images", "name"], onPath }, agents).catch(() => {});
  opened?.close();
  const others = [...needs].filter((id): id is string => id !== undefined && id !== storageIdOf(item));
  return others.length > 0 ? others : undefined;
}
