import type { JsonObject, Problem } from "@baton/session-format";
import { NO_TIME, objectOf, textOf, timeOf } from "../loose-json.ts";
import { readRecords, unknownRecord } from "../records.ts";
import type { Reader } from "../transcript.ts";
import { buildConversation } from "./conversation.ts";
import { type Link, LinkIndex } from "./links.ts";

const TREE_TYPES = new Set<unknown>(["user", "assistant", "system", "attachment", "progress"]);
const BOOKKEEPING = new Set<unknown>([
  ...["summary", "custom-title", "ai-title", "file-history-snapshot", "queue-operation", "last-prompt"],
  ...["permission-mode", "mode", "pr-link", "tag", "agent-name", "agent-color", "agent-setting", "worktree-state"],
  ...["attribution-snapshot", "content-replacement", "task-summary", "file-history-delta", "relocated", "cost-state"],
  ...["atis-latch", "bridge-session", "session-owner", "frame-link", "continued-in", "tools-used"],
]);

export const readClaudeCode: Reader = async (chunks, { path }) => {
  const index = new LinkIndex();
  const notes: JsonObject[] = [];
  const unknown: Problem[] = [];
  const sessionIds = new Map<string, number>();
  let time: string | undefined;

  const damage = await readRecords(chunks, {
    isTopLevel: (record) => "parentUuid" in record || BOOKKEEPING.has(record.type),
    onRecord(record, line) {
      const sessionId = textOf(record.sessionId);
      if (sessionId) sessionIds.set(sessionId, (sessionIds.get(sessionId) ?? 0) + 1);
      time = timeOf(record.timestamp) ?? time;
      const known = TREE_TYPES.has(record.type);
      if (BOOKKEEPING.has(record.type) && !record.uuid) notes.push(record);
      else {
        if (!known) unknown.push(unknownRecord(record.type, line));
        index.add(known ? withoutCopies(record) : record, line, time ?? NO_TIME);
      }
    },
  });

  const { main, sidechains, problems } = index.arrange();
  // A subagent's own file has nothing but sidechain records.
  const isSubagent = sidechains.length > 0 && !main.some(({ record }) => TREE_TYPES.has(record.type));
  const links = isSubagent ? [...(sidechains.shift() ?? []), ...main] : main;
  const first = (field: string): string | undefined => firstText(links, field);
  const sessionId = chooseSessionId(sessionIds, path);
  const spawned = new Map<string, string | undefined>();
  return {
    ...buildConversation(links, spawned),
    id: isSubagent ? `agent-${first("agentId") ?? first("uuid")}-${sessionId ?? ""}` : sessionId,
    timestamp: timeOf(first("timestamp")) ?? time ?? NO_TIME,
    // `/cd` moves a session to another project. Any other change of folder is the shell's.
    cwd: lastText(notes, "relocatedCwd") ?? first("cwd") ?? "",
    title: chooseTitle(notes, index),
    parentSession: isSubagent ? sessionId : undefined,
    isSubagent,
    spawned,
    inlineSubagents: sidechains.map((chain) => buildConversation(chain, spawned)),
    problems: [...damage, ...unknown, ...problems],
  };
};

/** Progress data and `toolUseResult` repeat what is elsewhere, and can be most of a file. */
function withoutCopies(record: JsonObject): JsonObject {
  if (record.type === "progress") record.data = undefined;
  if (record.toolUseResult) record.toolUseResult = { agentId: objectOf(record.toolUseResult).agentId };
  return record;
}

function firstText(links: Link[], field: string): string | undefined {
  return textOf(links.find(({ record }) => textOf(record[field]))?.record[field]);
}

function lastText(notes: JsonObject[], field: string): string | undefined {
  return textOf(notes.findLast((note) => textOf(note[field]))?.[field]);
}

/** A resumed session starts with records of the one before it. */
function chooseSessionId(counts: Map<string, number>, path = ""): string | undefined {
  const name = /([^/\\.]*)[^/\\]*$/.exec(path)?.[1] ?? "";
  return counts.has(name) ? name : [...counts].sort((a, b) => a[1] - b[1]).at(-1)?.[0];
}

function chooseTitle(notes: JsonObject[], index: LinkIndex): string | undefined {
  // A summary titles the session that holds its leaf, which is often another one.
  const ownSummaries = notes.filter((note) => note.type === "summary" && index.has(note.leafUuid));
  return lastText(notes, "customTitle") ?? lastText(notes, "aiTitle") ?? lastText(ownSummaries, "summary");
}
