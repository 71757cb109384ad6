import { basename } from "node:path";
import type { FoundSession, SessionSummary } from "@baton/session-import";
import { parseSessionFileName } from "@baton/session-store";

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;

/** Something that an agent stores as a session. `row` is what a list says of it, with the time of its last entry. */
export type StoredItem = FoundSession & {
  agent: string;
  remote?: string;
  movedTo?: string;
  subfolder?: string;
  row?: SessionSummary & { modified: Date };
};

/** A damaged file must keep its session's id, or it would stand beside the good state instead of behind it. */
export function storageIdOf({ row, locator, parentId }: StoredItem): string {
  if (row && !row.damage) return row.id;
  const name = basename(locator).replace(/^.*#/, "");
  if (parentId) return `${name}-${parentId}`;
  const place = /\d/.test(name) ? name : locator;
  return parseSessionFileName(locator)?.id ?? UUID.exec(place)?.[0] ?? place;
}
