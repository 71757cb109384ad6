import { dataDraft, injectedDraft, textBlock } from "../drafts.ts";
import { objectOf, textOf } from "../loose-json.ts";
import type { Draft } from "../transcript.ts";
import { contentBlock, rawBlocks } from "./blocks.ts";
import type { Link } from "./links.ts";

const TIMINGS = new Set<unknown>(["turn_duration", "stop_hook_summary"]);

/** What a record that is no message leaves in the session. */
export function asideDraft({ record, time }: Link): Draft | undefined {
  if (record.type === "progress" || (record.type === "system" && TIMINGS.has(record.subtype))) return undefined;
  if (record.type === "system") {
    const { subtype, level, content, error } = record;
    return dataDraft("claude-code.system", { subtype, level, content, error }, time);
  }
  if (record.type !== "attachment") return dataDraft("claude-code.unknown", record, time);

  const attachment = objectOf(record.attachment);
  const file = objectOf(objectOf(attachment.content).file);
  if (attachment.type === "hook_additional_context") {
    return injectedDraft(rawBlocks(attachment.content).map(contentBlock), time);
  }
  if (attachment.type === "file" && textOf(file.content)) {
    return injectedDraft([textBlock(`Contents of ${textOf(file.filePath) ?? "a file"}:\n${file.content}`)], time);
  }
  // The rest describes Claude Code's own tools, skills and hooks, which another agent does not have.
  return dataDraft("claude-code.attachment", attachment, time);
}
