import { isJsonObject, type JsonObject } from "../json-line.ts";
import { FORMAT_VERSION, type SessionHeader } from "../schema/header.ts";
import { firstFrom, type Links, type Slot } from "./linker.ts";

/** Entries that name another entry besides their parent. */
export const REFERRING_TYPES: ReadonlySet<string> = new Set(["compaction", "label", "context_edit"]);

export function migrateHeader({ type, version: _, ...rest }: SessionHeader): SessionHeader {
  const { branchedFrom } = rest as JsonObject;
  const parent = typeof branchedFrom === "string" ? { parentSession: rest.parentSession ?? branchedFrom } : {};
  return { type, version: FORMAT_VERSION, ...rest, ...parent };
}

/** Whether a record of this version is spelled differently in version 3, apart from its links. */
export function needsMigration(record: JsonObject, version: number): boolean {
  return version < FORMAT_VERSION && (isHookMessage(record) || pointsByIndex(record));
}

/** The record in version 3, with the id and references that the linker settled on. */
export function migrateRecord(
  stored: JsonObject,
  slot: Slot,
  file: { version: number; slots: readonly Slot[]; links: Links },
): JsonObject {
  const place = { type: slot.type, id: slot.id, parentId: slot.parent?.id ?? null };
  const record: JsonObject = { ...place, ...stored, ...place };
  if (file.version < FORMAT_VERSION && isHookMessage(record)) {
    record.message = { ...(record.message as JsonObject), role: "custom" };
  }
  if (pointsByIndex(record)) {
    record.firstKeptEntryId = (file.slots[firstFrom(file.slots, record.firstKeptEntryIndex as number)] ?? slot).id;
    delete record.firstKeptEntryIndex;
  } else if (slot.type === "compaction" && typeof record.firstKeptEntryId === "string") {
    const kept = record.firstKeptEntryId;
    record.firstKeptEntryId =
      kept === stored.id ? slot.id : (file.links.heirOf(kept) ?? file.links.resolve(kept, slot));
  } else if (REFERRING_TYPES.has(slot.type) && typeof record.targetId === "string") {
    record.targetId = file.links.resolve(record.targetId, slot);
  }
  return record;
}

function isHookMessage(record: JsonObject): boolean {
  return record.type === "message" && isJsonObject(record.message) && record.message.role === "hookMessage";
}

function pointsByIndex(record: JsonObject): boolean {
  return record.type === "compaction" && typeof record.firstKeptEntryIndex === "number" && !record.firstKeptEntryId;
}
