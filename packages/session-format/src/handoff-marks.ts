import { contentText, type ToolCall } from "./schema/content.ts";
import type { Entry } from "./schema/entry.ts";

// A handed-off session is in another agent's format, and that agent drops fields that it does not know. So the marks
// are in what every agent keeps: the ids of calls, and the text of the brief.

const NOTE_START = /^<baton-handoff from="([^"]*)" session="([^"]*)">\n/;

/** Whether a hand-off copied this call from the session that really made it. */
export const isCopiedCall = (call: Pick<ToolCall, "id">): boolean => call.id.startsWith("baton_");

/** The session that a hand-off came from, if `entry` is its brief. All before the note is copied. */
export function handoffOf(entry: Entry): { agent: string; id: string } | undefined {
  if (entry.type !== "custom_message") return undefined;
  const [, agent, id] = NOTE_START.exec(contentText(entry.content)) ?? [];
  return agent && id ? { agent, id } : undefined;
}
