import { promptText } from "@baton/session-format";
import type { SessionLog } from "@baton/session-store";
import type { EntryPosition } from "./events.ts";

export interface EntryPoint {
  /** The last entry to keep; null keeps none. */
  leafId: string | null;
  /** The prompt that was cut off, for the user to edit and send again. */
  editorText?: string;
}

/** Where a fork or a move ends up. Undefined if there is no such entry, or `before` names one that is no prompt. */
export async function findEntryPoint(
  log: SessionLog,
  entryId: string,
  position: EntryPosition,
): Promise<EntryPoint | undefined> {
  await log.verify();
  const node = log.session.node(entryId);
  if (!node || position === "at") return node && { leafId: node.id };
  const editorText = promptText(log.session.entry(node));
  return editorText === undefined ? undefined : { leafId: node.parentId, editorText };
}
