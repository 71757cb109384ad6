import { CUSTOM_TYPES, subagentOf } from "./custom-types.ts";
import type { Entry } from "./schema/entry.ts";

/** oh-my-pi's account pins, its record of earlier names, and a subagent's system prompt. */
const PRIVATE_TYPES: ReadonlySet<string> = new Set(["credential_pin", "title_change", "session_init"]);

/** Whether it is a command that the user ran with `!!`, or the like. */
export const isKeptFromModel = (entry: Entry): boolean =>
  entry.type === "message" && "excludeFromContext" in entry.message && Boolean(entry.message.excludeFromContext);

/** Whether the user kept the entry from the model, or was never shown it. */
export function isPrivate(entry: Entry): boolean {
  if (entry.type === "custom") return !subagentOf(entry);
  if (entry.type === "custom_message") return !entry.display || entry.customType === CUSTOM_TYPES.injected;
  if (entry.type !== "message") return PRIVATE_TYPES.has(entry.type);
  const { message } = entry;
  if (message.role === "custom" || message.role === "hookMessage") return !message.display;
  return message.role === "developer" || isKeptFromModel(entry);
}
