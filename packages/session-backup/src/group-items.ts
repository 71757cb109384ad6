import { basename, dirname } from "node:path";
import { crc32 } from "node:zlib";
import type { SessionKey } from "@baton/session-store";
import type { ArchivedSummary } from "./archived-summary.ts";
import { locatorOf } from "./listed-state.ts";
import { type StoredItem, storageIdOf } from "./storage-id.ts";

interface Group {
  key: SessionKey;
  items: [StoredItem, ...StoredItem[]];
}

/**
 * The items by the key under which the archive keeps them. Of two readable files with one id, the second gets a key of
 * its own, since only a key's first file can be opened. `stored` has the archive's summaries, by locator.
 */
export function groupsOf(items: readonly StoredItem[], stored: ReadonlyMap<string, ArchivedSummary>): Group[] {
  const groups = new Map<string, Group>();
  const present = new Set(items.map(({ locator }) => locator));
  for (const item of items) {
    const usual = keyOf(item, stored);
    const place = `${basename(dirname(item.locator))}/${basename(item.locator)}`;
    const apart = { ...usual, id: `${storageIdOf(item)}~${crc32(place)}` };
    const last = stored.get(locatorOf(usual))?.locator;
    const holder = last && present.has(last) ? last : groups.get(locatorOf(usual))?.items[0].locator;
    const isSecond = item.row && !item.row.damage && holder !== undefined && holder !== item.locator;
    const key = isSecond || stored.has(locatorOf(apart)) ? apart : usual;
    if (!groups.get(locatorOf(key))?.items.push(item)) groups.set(locatorOf(key), { key, items: [item] });
  }
  return [...groups.values()];
}

/** A file that was begun anew where a stored one lay must not take that session's place in the archive. */
function keyOf(item: StoredItem, stored: ReadonlyMap<string, ArchivedSummary>): SessionKey {
  const key = { agent: item.agent, id: storageIdOf(item) };
  const before = stored.get(locatorOf(key));
  const { created = "", problemCount } = item.row ?? {};
  if (before?.locator !== item.locator || !before.created || before.created === created) return key;
  const anew = { ...key, id: `${key.id}~${Date.parse(created)}` };
  // Damage can take a file's start too.
  return stored.has(locatorOf(anew)) || (problemCount === 0 && Date.parse(created) > 0) ? anew : key;
}
