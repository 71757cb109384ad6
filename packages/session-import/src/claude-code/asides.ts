import type { JsonObject, NewEntry } from "@baton/session-format";
import { dataBody, injectedBody, textBlock } from "../bodies.ts";
import { objectOf, textOf } from "../loose-json.ts";
import { contentBlock, rawBlocks } from "./blocks.ts";

const TIMINGS = new Set<unknown>(["turn_duration", "stop_hook_summary"]);

/** What a record that is no message leaves in the session. */
export function asideBodies(record: JsonObject): NewEntry[] {
  if (record.type === "progress" || (record.type === "system" && TIMINGS.has(record.subtype))) return [];
  if (record.type === "system") {
    const { subtype, level, content, error } = record;
    return [dataBody("claude-code.system", { subtype, level, content, error })];
  }
  if (record.type !== "attachment") return [dataBody("claude-code.unknown", record)];

  const attachment = objectOf(record.attachment);
  const file = objectOf(objectOf(attachment.content).file);
  // It repeats the system prompt.
  if (attachment.type === "prompt_snapshot") return [];
  if (attachment.type === "hook_additional_context") {
    return [injectedBody(rawBlocks(attachment.content).map(contentBlock))];
  }
  if (attachment.type === "file" && textOf(file.content)) {
    return [injectedBody([textBlock(`Contents of ${textOf(file.filePath) ?? "a file"}:\n${file.content}`)])];
  }
  // The rest describes Claude Code's own tools, skills and hooks, which another agent does not have.
  return [dataBody("claude-code.attachment", attachment)];
}
