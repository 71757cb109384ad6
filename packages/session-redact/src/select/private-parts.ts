import {
  CUSTOM_TYPES,
  type Entry,
  isJsonObject,
  type JsonObject,
  type Session,
  type SessionHeader,
  sessionName,
  subagentOf,
} from "@baton/session-format";
import { withoutHarnessText } from "./harness-text.ts";

// Dropped at any depth, because extensions keep whole replies inside a tool result's details.
const PROVIDER_FIELDS = new Set([
  "textSignature",
  "thinkingSignature",
  "thoughtSignature",
  "encrypted_content",
  "providerPayload",
  "responseId",
]);

/** oh-my-pi's account pins, and its record of earlier names. The current name is in the header. */
const PRIVATE_TYPES: ReadonlySet<string> = new Set(["credential_pin", "title_change"]);

/** Whether the user kept the entry from the model, or was never shown it. */
export function isPrivate(entry: Entry): boolean {
  if (entry.type === "custom") return !subagentOf(entry);
  if (entry.type === "custom_message") return !entry.display || entry.customType === CUSTOM_TYPES.injected;
  if (entry.type !== "message") return PRIVATE_TYPES.has(entry.type);
  const { message } = entry;
  if (message.role === "custom" || message.role === "hookMessage") return !message.display;
  return "excludeFromContext" in message && Boolean(message.excludeFromContext);
}

/** Removes, in place, the fields of a stored entry that only a provider or an extension reads, and harness text. */
export function stripPrivateFields(record: JsonObject): void {
  if (record.type === "compaction") delete record.preserveData;
  if (record.type === "custom_message" || record.fromHook || record.fromExtension) delete record.details;
  const { message } = record;
  if (isJsonObject(message)) {
    if (message.role === "custom" || message.role === "hookMessage") delete message.details;
    if (message.role === "assistant") delete message.deferred;
  }
  const pending: unknown[] = [record];
  while (pending.length > 0) {
    const value = pending.pop() as JsonObject;
    if (value.type === "redactedThinking" || value.type === "redacted_thinking") delete value.data;
    if (value.type === "thinking") delete value.signature;
    for (const [key, child] of Object.entries(value)) {
      if (PROVIDER_FIELDS.has(key)) delete value[key];
      else if (typeof child === "string") value[key] = withoutHarnessText(child);
      else if (typeof child === "object" && child !== null) pending.push(child);
    }
  }
}

/** The header with the current name, and without the places of other files on this machine. */
export function shareableHeader(session: Session): SessionHeader {
  const header: SessionHeader & { branchedFrom?: unknown } = { ...session.header, title: sessionName(session) };
  delete header.branchedFrom;
  header.title &&= withoutHarnessText(header.title);
  if (/[/\\]/.test(header.parentSession ?? "")) delete header.parentSession;
  if (header.origin) header.origin = { source: header.origin.source };
  return header;
}
