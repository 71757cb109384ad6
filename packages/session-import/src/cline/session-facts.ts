import { type JsonObject, promptText } from "@baton/session-format";
import { draftOf } from "../drafts.ts";
import { entryOf } from "../lazy-session.ts";
import { countOf, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import type { Conversation, Transcript } from "../transcript.ts";
import type { ClineConversation } from "./conversation.ts";

/** What a session's own file and its manifest say about it. */
export function sessionFacts(document: JsonObject, manifest: JsonObject): Partial<Transcript> {
  const { title, fork } = objectOf(manifest.metadata);
  const { sessionId, agent, origin, system_prompt } = document;
  const isSubagent = agent === "subagent" || agent === "teammate";
  // Until the user names it, the title is the start of the first prompt.
  const words = (text: unknown): string => (textOf(text) ?? "").replace(/\s+/g, " ").trim();
  const isNamed = !words(manifest.prompt).includes(words(title));
  return {
    id: textOf(sessionId),
    timestamp: timeOf(manifest.started_at),
    cwd: textOf(manifest.cwd) ?? /^\d\. Working Directory: (.+)/m.exec(textOf(system_prompt) ?? "")?.[1],
    title: isNamed ? textOf(title) : undefined,
    parentSession: textOf(isSubagent ? objectOf(origin).parentThreadId : objectOf(fork).forkedFromSessionId),
    isSubagent,
  };
}

/** Adds the latest compaction, which a session keeps in a file of its own as the messages that then were left. */
export function addCompaction(conversation: ClineConversation, state: JsonObject): void {
  const messages = objectsOf(state.messages);
  const at = messages.findLastIndex(({ metadata }) => objectOf(metadata).kind === "compaction_summary");
  const { summary, tokensBefore } = objectOf(messages[at]?.metadata);
  if (typeof summary !== "string") return;
  const place = { key: `compaction ${state.source_message_count}`, time: conversation.time, size: summary.length };
  const keptId = textOf(messages[at + 1]?.id);
  const draft = draftOf(place, { type: "compaction", summary, tokensBefore: countOf(tokensBefore) });
  conversation.add([{ ...draft, keptFrom: keptId ? conversation.stepOf.get(keptId) : undefined }]);
}

/** The parent's call whose task is the subagent's first prompt. Neither file names the other's part. */
export function startingCall(parent: Conversation, subagent: Conversation): string | undefined {
  const draft = subagent.steps.flatMap(({ drafts }) => drafts).find(({ role }) => role === "user");
  const prompt = draft && promptText(entryOf({ id: "", parentId: null, draft }));
  for (const { calls, body } of prompt ? parent.steps.flatMap(({ drafts }) => drafts) : []) {
    const entry = calls?.length ? body() : undefined;
    const content = entry?.type === "message" && entry.message.role === "assistant" ? entry.message.content : [];
    for (const block of content) if (block.type === "toolCall" && block.arguments.task === prompt) return block.id;
  }
  return undefined;
}
