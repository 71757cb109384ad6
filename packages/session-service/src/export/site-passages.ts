import { contentBlocks, contentText, type Entry, type Session, subagentOf } from "@baton/session-format";

export type SitePassage = [entryId: string, role: string, text: string];

/** Tool calls and their output are most of a history, and every visitor loads all of the search data. */
const TOOL_TEXT_KEPT = 500;

/** A session's text for the site's search. A subagent's is found at the entry that holds it. */
export function passagesOf(session: Session): SitePassage[] {
  const passages: SitePassage[] = [];
  for (const entry of session.entries()) {
    for (const [role, text] of [entry, ...(subagentOf(entry)?.entries ?? [])].flatMap(textsOf)) {
      if (text.trim()) passages.push([entry.id, role, text.replace(/\s+/g, " ")]);
    }
  }
  return passages;
}

function textsOf(entry: Entry): [role: string, text: string][] {
  if (entry.type === "compaction" || entry.type === "branch_summary") return [[entry.type, entry.summary]];
  if (entry.type !== "message") return [];
  const { message } = entry;
  const start = (text: string): string => text.slice(0, TOOL_TEXT_KEPT);
  if (message.role === "bashExecution") return [["toolResult", start(`${message.command} ${message.output}`)]];
  if (message.role === "toolResult") return [[message.role, start(contentText(message.content))]];
  if (message.role !== "user" && message.role !== "assistant") return [];
  const calls = contentBlocks(message.content).filter((block) => block.type === "toolCall");
  const values = calls.flatMap((call) => Object.values(call.arguments)).filter((value) => typeof value === "string");
  return [
    [message.role, contentText(message.content)],
    ["toolCall", values.map(start).join(" ")],
  ];
}
