import type { JsonObject, NewEntry, ToolMeaning } from "@baton/session-format";
import { objectOf, objectsOf } from "../loose-json.ts";
import { replyBodies } from "../opencode/messages.ts";

// The extension can copy its older tasks into the database. The copies have no model and no usage.

const TOOLS = new Map<string, ToolMeaning>([
  ["execute_command", { kind: "shell" }],
  ["write_to_file", { kind: "write" }],
  ["edit_file", { kind: "edit" }],
  ["search_replace", { kind: "edit" }],
  ["list_files", { kind: "list" }],
  ["search_files", { kind: "grep", pattern: "regex", glob: "file_pattern" }],
]);

export const isMigrated = ({ info }: JsonObject): boolean => String(objectOf(info).id).startsWith("msg_migrated_");

/** A call was stored where its result had been: in the user's next message. */
export function migratedBodies(message: JsonObject, usual: (message: JsonObject) => NewEntry[]): NewEntry[] {
  const parts = objectsOf(message.parts);
  const calls = parts.filter(({ type }) => type === "tool");
  const others = parts.filter(({ type }) => type !== "tool");
  const said = others.length > 0 ? usual({ info: { role: objectOf(message.info).role }, parts: others }) : [];
  const done = calls.length > 0 ? replyBodies({ parts: calls }, true).map(withMeanings) : [];
  return objectOf(message.info).role === "user" ? [...done, ...said] : [...said, ...done];
}

function withMeanings(body: NewEntry): NewEntry {
  if (body.type !== "message" || body.message.role !== "assistant") return body;
  for (const block of body.message.content) if (block.type === "toolCall") block.meaning = TOOLS.get(block.name);
  return body;
}
