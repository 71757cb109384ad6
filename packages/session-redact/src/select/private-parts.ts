import {
  isJsonObject,
  type JsonObject,
  type Session,
  type SessionHeader,
  sessionName,
  withoutHarnessText,
} from "@baton/session-format";
import { mapStrings } from "../mask/map-strings.ts";

// Dropped at any depth, because extensions keep whole replies inside a tool result's details.
const PROVIDER_FIELDS = new Set([
  "textSignature",
  "thinkingSignature",
  "thoughtSignature",
  "encrypted_content",
  "providerPayload",
  "responseId",
]);

/** Removes, in place, the fields of a stored entry that only a provider or an extension reads, and harness text. */
export function stripPrivateFields(record: JsonObject): void {
  if (record.type === "compaction") {
    delete record.preserveData;
    stripSystemPrompt(record.systemMessage);
  }
  if (record.type === "custom_message" || record.fromHook || record.fromExtension) delete record.details;
  const { message } = record;
  if (isJsonObject(message)) {
    if (message.role === "custom" || message.role === "hookMessage") delete message.details;
    if (message.role === "assistant") delete message.deferred;
    if (message.role === "system") stripSystemPrompt(message);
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

/** Nothing tells which part of a stored prompt came from the user's instruction files. Its tools stay. */
function stripSystemPrompt(message: unknown): void {
  if (!isJsonObject(message)) return;
  message.content = "";
  delete message.sections;
}

/** The header with the current name, and without the places of other files on this machine. */
export function shareableHeader(session: Session): SessionHeader {
  const header: SessionHeader & { branchedFrom?: unknown } = { ...session.header, title: sessionName(session) };
  delete header.branchedFrom;
  header.repository &&= { commit: header.repository.commit };
  if (/[/\\]/.test(header.parentSession ?? "")) delete header.parentSession;
  if (header.origin) header.origin = { source: header.origin.source };
  return mapStrings(header, { text: (text) => withoutHarnessText(text) });
}
